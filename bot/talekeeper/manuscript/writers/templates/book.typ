// The book, from pdf.py: either its front matter, or a run of its entries.
#import "/typesetting/text.typ": data, direction, fonts, within

#let accent = rgb("#7a2a20")
#let faint = luma(95)

// One for each bit of `Style` in markup/dialect.py, from the lowest.
#let styles = (
  highlight.with(fill: luma(220)),
  underline,
  strike,
  strong,
  text.with(style: "italic"),
  name => [#"\u{2068}"#name#"\u{2069}"],
  text.with(0.8em, font: "DejaVu Sans Mono"),
)

#let words(spans) = for (typed, bits, address) in spans {
  let body = [#typed]
  if bits != 0 {
    for (at, style) in styles.enumerate() { if bits.bit-and(1.bit-lshift(at)) != 0 { body = style(body) } }
  }
  // Typst refuses a very long address.
  if address == "" or address.len() > 2000 { body } else { link(address, underline(body)) }
}
#let direction-of(spans) = direction(spans.map(span => span.first()).sum(default: ""))
#let directed(spans, lead: none) = text(dir: direction-of(spans), par[#lead#words(spans)])
#let spaced-caps(body) = text(tracking: 0.1em, smallcaps(body))
#let speaker(name) = text(weight: 600, tracking: 0.03em, smallcaps(styles.at(5)(words(name))))

#let diamond(size) = box(polygon(fill: accent, (0pt, size / 2), (size / 2, 0pt), (size, size / 2), (size / 2, size)))
#let ornament(length) = {
  let rule = box(baseline: -2.3pt, line(length: length, stroke: 0.4pt + accent))
  block(width: 100%, align(center, (rule, diamond(5pt), rule).join(h(5pt))))
}

// A block whose paragraphs are neither indented nor justified.
#let apart(body, ..style) = block(width: 100%, ..style, {
  set par(first-line-indent: 0pt, justify: false, spacing: 0.8em)
  body
})
#let centred(body, ..style) = apart(align(center, body), ..style)

// The heading is only for the bookmark, since its label and title are set apart.
#let opening(entry, size) = centred(sticky: true, below: 9mm, {
  heading(entry.heading)
  if entry.label != () and entry.title != () { par(text(accent, spaced-caps(words(entry.label)))) }
  text(size, directed(if entry.title != () { entry.title } else { entry.label }))
  v(2mm)
  ornament(12mm)
})

// Each takes an entry, and a function that sets the entries within it.
#let setters = (
  part: (entry, _) => page(footer: none, {
    v(30%)
    opening(entry, 24pt)
    centred(inset: (x: 8mm), emph(directed(entry.epigraph)) + directed(entry.text))
  }),
  chapter: (entry, _) => pagebreak(weak: true) + v(18mm) + opening(entry, 18pt),
  paragraph: (entry, _) => directed(entry.words),
  subtext: (entry, _) => apart(spacing: 0.9em, text(0.85em, directed(entry.words))),
  question: (entry, _) => apart(above: 1.1em, below: 0.8em, sticky: true, emph(directed(entry.words))),
  note: (entry, _) => apart(above: 0.8em, below: 1.2em, inset: (left: 2em), text(0.78em, faint, directed(entry.words))),
  figure: (entry, _) => apart(spacing: 0.95em, inset: (x: 2em), text(0.9em, {
    directed(entry.words, lead: text(accent, speaker(entry.name)))
  })),
  speech: (entry, inner) => apart(spacing: 0.95em, inset: (x: 1.3em), {
    let runs-in = entry.blocks != () and entry.blocks.first().kind == "paragraph"
    directed(if runs-in { entry.blocks.first().words } else { () }, lead: speaker(entry.name) + h(0.55em))
    inner(entry.blocks.slice(int(runs-in)))
  }),
  quote: (entry, inner) => apart(spacing: 1.1em, inset: (x: 2em), text(0.94em, inner(entry.blocks))),
  heading: (entry, _) => apart(above: 1.4em, below: 0.8em, sticky: true, {
    text((1.15em, 1em, 1em).at(entry.level - 1), (strong, strong, emph).at(entry.level - 1)(directed(entry.words)))
  }),
  list: (entry, _) => apart(spacing: 1em, for (depth, number, spans) in entry.items {
    set text(dir: direction-of(spans))
    let marker = align(end, if number == none [•] else [#number.])
    block(spacing: 0.6em, grid(columns: (auto, 1fr), gutter: 0.5em, h((depth + 0.7) * 1.2em) + box(marker), words(spans)))
  }),
  code: (entry, _) => apart(spacing: 1em, inset: (x: 1.3em), raw(entry.text, block: true)),
  rule: (_, _) => centred(spacing: 1.5em, sticky: true, range(3).map(_ => diamond(3pt)).join(h(1.3em))),
  closing: (entry, _) => {
    centred(above: 3em, text(accent, spaced-caps(words(entry.words))))
    if entry.credits != () {
      page(footer: none, align(bottom, centred(text(0.85em, faint, {
        par(spaced-caps[Credits])
        entry.credits.map(directed).join()
      }))))
    }
  },
)
#let entries(some) = for entry in some { setters.at(entry.kind)(entry, entries) }

#let front-page(title, body) = page({
  v(10mm)
  centred(below: 8mm, text(18pt, title) + ornament(12mm))
  apart(body)
})

#let front-matter(front) = {
  page({
    set align(center)
    set par(first-line-indent: 0pt, justify: false, spacing: 0.8em)
    v(2fr)
    text(27pt, directed(front.title))
    ornament(22mm)
    v(5mm)
    for one in front.subtitles { par(text(accent, spaced-caps(one))) }
    text(12pt, directed(front.byline))
    v(2fr)
    pad(x: 8mm, text(0.95em, emph(directed(front.epigraph))))
    v(1fr)
  })
  if front.cast != () {
    front-page[The Cast][#for one in front.cast {
      let players = if one.players != () { text(0.9em, emph[ played by #words(one.players)]) }
      block(above: 1.3em, below: 0.6em, sticky: true, text(accent, speaker(one.name)) + players)
      for (spans, look) in ((one.description, text.with(1em)), (one.fate, emph), (one.note, text.with(0.78em, faint))) {
        if spans != () { block(width: 100%, spacing: 0.6em, inset: (x: 1.3em), look(directed(spans))) }
      }
    }]
  }
  if front.contents != () {
    front-page[Contents][#for one in front.contents {
      let name = if one.kind == "part" { text(accent, spaced-caps(one.heading)) } else { one.heading }
      block(above: if one.kind == "part" { 1.6em } else { 0.85em })[#name #box(width: 1fr, repeat(gap: 0.4em)[.]) #one.page]
    }]
  }
}

#set document(title: data.title, author: data.authors, date: none)
#set page(paper: "a5", margin: (x: 18mm, top: 19mm, bottom: 22mm))
#set text(10.5pt, font: fonts, number-type: "old-style")
#set par(justify: true, leading: 0.62em, spacing: 0.62em, first-line-indent: 1.3em)
#show heading: it => place(hide[.])
#show: within.with(70mm)

#if data.front != none { front-matter(data.front) } else {
  set page(footer: context align(center, text(9pt, faint, str(here().page() + data.first_page - 1))))
  entries(data.entries)
}
