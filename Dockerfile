FROM python:3.13-slim AS build

WORKDIR /src
COPY . .
RUN python -m venv /opt/talekeeper \
    && /opt/talekeeper/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"


FROM python:3.13-slim

# The PDFs and the pictures of cards need these for emoji, and for scripts other than Latin, Greek and Cyrillic.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/*

RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin talekeeper \
    && install --directory --owner talekeeper --group talekeeper /data
COPY --from=build /opt/talekeeper /opt/talekeeper

ENV PATH=/opt/talekeeper/bin:$PATH \
    TALEKEEPER_DATABASE_URL=sqlite:////data/talekeeper.db \
    TALEKEEPER_MONITOR_PORT=8080

USER 10001
WORKDIR /data
VOLUME /data

HEALTHCHECK --start-period=2m --timeout=10s CMD ["python", "-c", "import http.client, os; \
bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['TALEKEEPER_MONITOR_PORT'])); \
bot.request('GET', '/healthz'); raise SystemExit(bot.getresponse().status != 200)"]

# No shell in between: the bot is process 1, and gets the SIGTERM of `docker stop` itself.
ENTRYPOINT ["talekeeper"]
CMD ["run"]
