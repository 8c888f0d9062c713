"""Discord's limits on what a bot sends. Each check raises `Invalid`, naming the limit that was broken."""

import re

from tests.loopback.components import (
    BUTTON,
    COMPONENTS_V2,
    CONTAINER,
    LABEL,
    ROW,
    SECTION,
    SELECTS,
    STRING_SELECT,
    TEXT,
    TEXT_INPUT,
    THUMBNAIL,
    texts,
    walk,
)

COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
MEDIA_URL = re.compile(r"https?://[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+(:\d+)?([/?#]\S*)?")
SIGNED_URL = re.compile(r"https://(cdn\.discordapp\.com|media\.discordapp\.net)/attachments/\S*[?&]ex=")
ESCAPED_URL = re.compile(r"https?://[^\s<>]*\\")
MOST_BYTES = 10_000  # Past about this, Discord answers 500.


class Invalid(Exception):
    """Discord would answer 400, "Invalid Form Body"."""


def require(condition, problem):
    if not condition:
        raise Invalid(problem)


def _size(what, value, least, most):
    size = len(value or "")
    require(least <= size <= most, f"{what}: {size} is outside {least} to {most} ({str(value)[:80]})")


def _unique(what, values):
    repeated = {value for value in values if values.count(value) > 1}
    require(not repeated, f"{what} repeated: {repeated}")


def check_webhook_name(name):
    _size("webhook name", (name or "").strip(), 1, 80)
    require(not re.search("clyde|discord", name, re.IGNORECASE), f"a webhook cannot be named {name!r}")


def check_media(url):
    require(MEDIA_URL.fullmatch(url) and len(url) <= 2048, f"not a well formed URL: {url}")
    require(not SIGNED_URL.match(url), f"{url} will expire, and is not refreshed with its parameters")


def check_message(content, embeds, components, flags, files):
    _size("files", files, 0, 10)
    require(all(file.name.isascii() for file in files), f"a name may be changed: {files}")
    for text in (content, *texts(components)):
        require(not ESCAPED_URL.search(text), f"a backslash breaks a link in {text[:200]}")
    for component in walk(components):
        url = component.get("file", component.get("media", {})).get("url", "")
        name = url.removeprefix("attachment://")
        require(name == url or name in [file.name for file in files], f"{url} was not uploaded")
        if url and name == url:
            check_media(url)
    if flags & COMPONENTS_V2:
        require(not content and not embeds, "a Components V2 message has content or embeds")
        _size("components in a message", list(walk(components)), 1, 40)
        _size("text in a message", "".join(texts(components)), 0, 4000)
        _size("bytes in a message", "".join(texts(components)).encode(errors="replace"), 0, MOST_BYTES)
    else:
        require(content or embeds or components or files, "the message is empty")
        require(all(top["type"] == ROW for top in components), "layout needs the Components V2 flag")
        _size("content", content, 0, 2000)
        _size("embeds", embeds, 0, 10)
        _size("rows", components, 0, 5)
    _check_loose(components)
    _check_components(components)


def check_modal(modal):
    _size("modal custom_id", modal.get("custom_id"), 1, 100)
    _size("modal title", modal.get("title"), 1, 45)
    _size("components in a modal", modal.get("components"), 1, 5)
    _check_components(modal["components"])


def _check_loose(components):
    loose = [each for each in components if each["type"] in {BUTTON, THUMBNAIL, *SELECTS}]
    require(not loose, f"outside a row or section: {loose}")


def _check_components(components):
    _unique("custom_id", [each["custom_id"] for each in walk(components) if "custom_id" in each])
    for component in walk(components):
        if "custom_id" in component:
            _size("custom_id", component["custom_id"], 1, 100)
        if check := _COMPONENT_CHECKS.get(component["type"]):
            check(component)


def _check_row(row):
    _size("components in a row", row["components"], 1, 5)
    all_buttons = all(child["type"] == BUTTON for child in row["components"])
    require(all_buttons or len(row["components"]) == 1, "only buttons can share a row")


def _check_button(button):
    _size("button label", button.get("label"), 0 if button.get("emoji") else 1, 80)
    require(("custom_id" in button) != ("url" in button), "a button needs either a custom_id or a url")


def _check_select(select):
    options = select["options"]
    _size("options in a select", options, 1, 25)
    _size("select placeholder", select.get("placeholder"), 0, 150)
    _unique("select value", [option["value"] for option in options])
    most = select.get("max_values", 1)
    require(select.get("min_values", 1) <= most <= len(options), "a select asks for more than it offers")
    require(sum(bool(option.get("default")) for option in options) <= most, "too many default options")
    for option in options:
        _size("option label", option["label"], 1, 100)
        _size("option value", option["value"], 1, 100)
        _size("option description", option.get("description"), 0, 100)


def _check_text_input(field):
    _size("text input label", field.get("label"), 0, 45)
    _size("text input placeholder", field.get("placeholder"), 0, 100)
    most = field.get("max_length") or 4000
    require(most <= 4000, "a text input allows more than 4000 characters")
    _size("text input value", field.get("value"), 0, most)


def _check_section(section):
    _size("texts in a section", section["components"], 1, 3)
    require(all(child["type"] == TEXT for child in section["components"]), "a section holds only text")
    require(section.get("accessory", {}).get("type") in (BUTTON, THUMBNAIL), "a section needs an accessory")


def _check_container(container):
    _size("components in a container", container["components"], 1, 40)
    require(all(child["type"] != CONTAINER for child in container["components"]), "containers are nested")
    _check_loose(container["components"])


def _check_label(label):
    _size("label", label["label"], 1, 45)
    _size("label description", label.get("description"), 0, 100)


_COMPONENT_CHECKS = {
    ROW: _check_row,
    BUTTON: _check_button,
    STRING_SELECT: _check_select,
    TEXT_INPUT: _check_text_input,
    SECTION: _check_section,
    TEXT: lambda text: _size("text display", text["content"].strip(), 1, 4000),
    CONTAINER: _check_container,
    LABEL: _check_label,
}


def check_choices(choices):
    _size("choices", choices, 0, 25)
    for choice in choices:
        _size("choice name", choice["name"], 1, 100)
        _size("choice value", str(choice["value"]), 0, 100)


def check_commands(commands, installs):
    for command in commands:
        allowed = {str(one) for one in command.get("integration_types") or ()} <= installs.keys()
        require(allowed, f"{command['name']} is for a kind of install that the application does not allow")
    _size("commands", commands, 0, 100)
    _unique("command", [(command["name"], command.get("type", 1)) for command in commands])
    for command in commands:
        if command.get("type", 1) == 1:
            characters = _check_command(command)
            require(characters <= 8000, f"/{command['name']} has {characters} characters, over 8000")
        else:
            _size("context menu name", command["name"], 1, 32)


def _check_command(node):
    """Checks a command, subcommand or option, and counts the characters in it."""
    name, options, choices = node["name"], node.get("options", []), node.get("choices", [])
    require(COMMAND_NAME.fullmatch(name) and name == name.lower(), f"{name!r} is not a valid name")
    _size(f"description of {name}", node.get("description"), 1, 100)
    _size(f"options of {name}", options, 0, 25)
    _unique(f"option of {name}", [option["name"] for option in options])
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name} has a required option after an optional one")
    require(not (choices and node.get("autocomplete")), f"{name} has both choices and autocomplete")
    check_choices(choices)
    return (
        len(name)
        + len(node["description"])
        + sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        + sum(_check_command(option) for option in options)
    )
