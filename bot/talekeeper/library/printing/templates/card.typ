// The face of a card, from a `Face` of faces.py.
#import "/typesetting/text.typ": direction, fitted
#import "frames.typ": *

// Sets apart the roles, which lines.py has put between marks.
#let with-roles(words, colour) = for (at, piece) in words.split("\u{1f}").enumerate() {
  if calc.even(at) { piece } else { text(colour, weight: 600, style: "normal", tracking: 0.03em, underline(offset: 0.17em, evade: false, stroke: (thickness: 0.05em, dash: "densely-dotted"), smallcaps(piece))) }
}

#let approach(words, colour) = {
  let (..aspects, threshold) = words.split(" ")
  box(stroke: 0.6pt + colour, radius: 0.75em, clip: true, fill: white, grid(
    columns: 2, align: horizon,
    grid.cell(inset: (left: 0.55em, right: 0.3em, y: 0.36em), text(0.98em, weight: 600, aspects.join(" "))),
    grid.cell(fill: colour, inset: (left: 0.35em, right: 0.45em, y: 0.3em), text(1.15em, white, strong(threshold))),
  ))
}

#let paragraph(line, colour) = {
  set text(dir: direction(line.text))
  let words = with-roles(line.text, colour)
  let led(lead) = if line.label == "" { words } else [#lead #words]
  if line.style == "challenge" {
    let approaches = line.text.split("/").map(one => approach(one, colour))
    block(width: 100%, below: 0.7em, align(center, par(leading: 0.3em, approaches.join(h(0.3em, weak: true)))))
  } else if line.style == "scene" {
    block(width: 100%, spacing: 0.7em, words)
  } else if line.style == "rule" {
    block(width: 100%, spacing: 0.55em, led(strong[#line.label:]))
  } else if line.style == "outcome" {
    block(width: 100%, spacing: 0.62em, text(0.94em, led(strong(emph[#line.label.]))))
  } else if line.style == "option" {
    block(width: 100%, above: 1.15em, below: 0.5em, sticky: true, inset: (bottom: 0.3em), stroke: (bottom: 0.5pt + colour), text(1.1em, colour, strong(line.label)))
    if line.text != "" { block(width: 100%, spacing: 0.5em, words) }
  } else {
    let look = if line.style == "question" { emph } else { words => text(colour, weight: 600, [#words ›]) }
    block(width: 100%, above: 0.8em, align(center, look(words)))
  }
}

// Rules that follow each other share a tinted panel.
#let paragraphs(lines, colour) = {
  let runs = ()
  for line in lines {
    if runs != () and line.style == "rule" and runs.last().last().style == "rule" { runs.last().push(line) } else { runs.push((line,)) }
  }
  for run in runs {
    let body = run.map(line => paragraph(line, colour)).join()
    if run.first().style != "rule" { body } else {
      block(width: 100%, spacing: 0.6em, inset: (y: 0.42em), outset: (x: 0.3em), radius: 0.25em, fill: shade-of(colour, 13%), body)
    }
  }
}

#let heading-of(face) = {
  let left-side = edge + border + 12.4mm
  let width = card-width - left-side - edge - border - if face.keystone { 8mm } else { 0.6mm }
  set text(cream)
  set par(leading: 0.3em)
  let label(size) = text(size, tracking: 0.08em, weight: 600, smallcaps(face.label))
  place(top + left, dx: left-side, dy: edge + border, box(height: head - border - 0.5mm, align(horizon, {
    if face.title == "" { label(12pt) } else {
      stack(
        spacing: 1.3mm,
        fitted(width, 6.7mm, 11.5pt, text(weight: 700, dir: direction(face.title), face.title)),
        fitted(width, 2mm, 7pt, text(shade-of(gold, 55%), label(1em))),
      )
    }
  })))
}

#let footer-of(face) = {
  set text(cream)
  set par(leading: 0.25em)
  let note = if face.note != "" { text(shade-of(gold, 55%), emph(face.note)) }
  let words = (if face.tags != "" { text(tracking: 0.03em, weight: 600, face.tags) }, note).filter(one => one != none)
  place(bottom + center, dy: -edge - border + 0.2mm, box(height: foot - border / 2 + 0.2mm, align(center + horizon, {
    fitted(card-width - 2 * (edge + border + 1mm), 3.6mm, 6.5pt, words.join[ #h(0.2em)—#h(0.2em) ])
  })))
}

#let card(face) = box(width: card-width, height: card-height, fill: white, {
  let colour = looks.at(face.look).colour
  let (left-side, top-side) = (edge + border + 2mm, edge + head + 3mm)
  let (width, height) = (card-width - 2 * left-side, card-height - top-side - edge - foot - 2.8mm)
  set text(ink, hyphenate: false)
  set par(leading: 0.42em, justify: false)
  set align(start + top)
  frame(face.look, face.keystone)
  heading-of(face)
  footer-of(face)
  // A few words stand in the middle. Whatever room the text leaves goes to the emblem.
  let short = face.lines.map(line => line.text.len()).sum(default: 0) < 200 and face.lines.len() < 4
  let words = align(if short { center } else { start }, paragraphs(face.lines, colour))
  let with-emblem(body, taken) = {
    let size = calc.min(26mm, calc.floor((height - taken) / 2mm) * 2mm - 6mm)
    if size < 10mm { body } else { stack(spacing: 3.5mm, vignette(face.look, width, size), body) }
  }
  place(top + left, dx: left-side, dy: top-side, box(width: width, height: height, align(horizon, {
    fitted(width, height, face.size * 1pt, words, then: with-emblem)
  })))
})
