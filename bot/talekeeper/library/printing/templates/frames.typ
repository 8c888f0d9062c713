// A card's frame and back. Each kind has its own colour, emblem, hem and border, so it shows without colour too.
#import "/typesetting/text.typ": fitted
#import "emblems.typ": emblem

#let (card-width, card-height) = (2.5in, 3.5in)
#let edge = 2.2mm // Left white, so that a cut that is a little off does not show.
#let border = 1.9mm
#let (head, foot) = (13.6mm, 5.2mm)
#let (ink, cream, gold) = (rgb("#211c18"), rgb("#fffaf0"), rgb("#e3b64f"))

// The hem under the title: one repeat of it, as points across and down from 0 to 1.
#let arc(depth) = range(9).map(at => (at / 8, depth(at / 8)))
#let hems = (
  battlements: ((0, 0), (0.25, 0), (0.25, 0.8), (0.75, 0.8), (0.75, 0), (1, 0)),
  scallops: arc(x => calc.sqrt(x * (1 - x)) * 2),
  zigzag: ((0, 0), (0.5, 1), (1, 0)),
  waves: arc(x => 0.4 - 0.4 * calc.cos(x * 360deg)),
  arches: arc(x => 1 - calc.sqrt(x * (1 - x)) * 2),
  saw: ((0, 0), (0, 1), (1, 0)),
  fangs: ((0, 0), (0.3, 0), (0.5, 1.15), (0.7, 0), (1, 0)),
  straight: ((0, 0.3), (1, 0.3)),
)

// The pale line that runs along the border, as its thickness and its dashes.
#let inlays = (
  blocks: (thickness: 0.9mm, dash: (0.35mm, 2.6mm)),
  beads: (thickness: 0.8mm, dash: (0mm, 1.7mm), cap: "round"),
  sparks: (thickness: 0.4mm, dash: (3mm, 1mm, 0mm, 1mm), cap: "round"),
  thread: (thickness: 0.25mm),
  chain: (thickness: 0.7mm, dash: (1.3mm, 1.3mm), cap: "round"),
  hatching: (thickness: 1mm, dash: (0.25mm, 0.6mm)),
  stitches: (thickness: 0.25mm, dash: (1mm, 0.8mm)),
  ribbon: (thickness: 0.8mm),
)

#let look(colour, hem, repeats, inlay) = (colour: rgb(colour), hem: hems.at(hem), repeats: repeats, inlay: inlays.at(inlay))
#let figure-look = look("#6b4a2b", "scallops", 4, "ribbon")
#let looks = (
  obstacle: look("#8c2f24", "battlements", 11, "blocks"),
  opportunity: look("#2c6b45", "scallops", 13, "beads"),
  event: look("#a8581a", "zigzag", 15, "sparks"),
  prompt: look("#2d5a8a", "waves", 6, "thread"),
  ally: look("#176d75", "arches", 7, "chain"),
  rival: look("#2e2a30", "saw", 12, "hatching"),
  scheme: look("#58337a", "fangs", 9, "stitches"),
  choice: look("#7d3558", "zigzag", 2, "thread"),
  more: look("#555c63", "straight", 1, "thread"),
  equipment: look("#5b6327", "straight", 1, "stitches"),
  person: figure-look,
  place: figure-look,
  thing: figure-look,
)

#let paper-of(colour) = color.mix((colour, 2.5%), (cream, 97.5%), space: rgb)
#let shade-of(colour, share) = color.mix((colour, share), (cream, 100% - share), space: rgb)

// A rectangle that is `inset` from each side of the card.
#let ring(inset, radius, ..style) = place(top + left, dx: inset, dy: inset, rect(
  width: card-width - 2 * inset, height: card-height - 2 * inset, radius: radius, ..style,
))

#let medallion(name, size, colour, rim: cream) = box(width: size, height: size, {
  place(center + horizon, circle(radius: size / 2, fill: rim))
  place(center + horizon, circle(radius: size * 0.45, fill: cream, stroke: size * 0.02 + colour))
  place(center + horizon, emblem(name, size * 0.66, colour, cream))
})

#let hem(look, width, depth) = polygon(
  fill: look.colour,
  (0mm, -0.3mm),
  ..range(look.repeats).map(at => look.hem.map(((x, y)) => (width * (at + x) / look.repeats, depth * y))).sum(),
  (width, -0.3mm),
)

#let frame(name, keystone) = {
  let look = looks.at(name)
  let inner = edge + border
  let width = card-width - 2 * inner
  ring(edge, 2.6mm, fill: look.colour)
  ring(edge + border / 2, 1.8mm, stroke: (paint: if keystone { gold } else { shade-of(look.colour, 30%) }, ..look.inlay))
  place(top + left, dx: inner, dy: edge + head, rect(
    width: width, height: card-height - 2 * edge - head - foot - border / 2, radius: (bottom: 1.4mm), fill: paper-of(look.colour),
  ))
  place(top + left, dx: inner, dy: edge + head, hem(look, width, 1.5mm))
  place(top + left, dx: inner + 0.5mm, dy: inner + 0.2mm, medallion(name, 10.6mm, look.colour, rim: if keystone { gold } else { cream }))
  if keystone {
    // A ribbon hangs from the corner, with the key on it.
    place(top + right, dx: -inner - 0.8mm, dy: edge, box(width: 6.4mm, {
      polygon(fill: gold, (0mm, 0mm), (6.4mm, 0mm), (6.4mm, 12.4mm), (3.2mm, 10.2mm), (0mm, 12.4mm))
      place(top + center, dy: 2.8mm, rotate(45deg, emblem("keystone", 6mm, ink, gold)))
    }))
  }
}

// The emblem between two tapering rules.
#let vignette(name, width, size) = box(width: width, height: size, {
  let colour = looks.at(name).colour
  let pale = shade-of(colour, 45%)
  let length = (width - size) / 2 - 4mm
  place(center + horizon, emblem(name, size, pale, paper-of(colour)))
  for side in (-1, 1) {
    let at(x, y) = (width / 2 + side * (size / 2 + 2mm + x), size / 2 + y)
    place(top + left, polygon(fill: pale, at(0mm, 0mm), at(1mm, -0.8mm), at(2mm, 0mm), at(1mm, 0.8mm)))
    place(top + left, polygon(fill: pale, at(2.6mm, -0.2mm), at(length, 0mm), at(2.6mm, 0.2mm)))
  }
})

#let backs = (
  plot: (emblem: "plot", colour: rgb("#1d3f72"), name: "Plot"),
  more: (emblem: "choice", colour: looks.choice.colour, name: "Read on"),
  figure: (emblem: "person", colour: figure-look.colour, name: "Figure"),
  equipment: (emblem: "equipment", colour: looks.equipment.colour, name: "Equipment"),
  scheme: (emblem: "scheme", colour: looks.scheme.colour, name: "Scheme"),
)

// It is mostly paper, to spare the ink, and keeps well clear of the cut, since two sides never quite line up.
#let back(name, deck) = box(width: card-width, height: card-height, fill: white, {
  let (colour, ..look) = backs.at(name)
  let (width, height) = (card-width - 11mm, card-height - 11mm)
  ring(3.6mm, 2.4mm, fill: colour)
  ring(4.55mm, 1.7mm, stroke: (paint: gold, ..inlays.beads, thickness: 0.5mm))
  place(center + horizon, box(width: width, height: height, radius: 1mm, clip: true, fill: cream, {
    let ray(at) = (0, 1).map(side => curve.line((
      width / 2 + 50mm * calc.cos((at + side / 2 - 0.25) * 11.25deg), height / 2 + 50mm * calc.sin((at + side / 2 - 0.25) * 11.25deg),
    )))
    let middle = (width / 2, height / 2)
    place(top + left, curve(fill: shade-of(colour, 13%), curve.move(middle), ..range(32).map(at => (..ray(at), curve.line(middle))).sum()))
  }))
  place(center + horizon, circle(radius: 17mm, fill: colour))
  place(center + horizon, circle(radius: 15.9mm, stroke: (paint: gold, ..inlays.beads, thickness: 0.5mm)))
  place(center + horizon, medallion(look.emblem, 29.6mm, colour))
  for (shift, words) in ((-28mm, deck), (28mm, look.name)) {
    place(center + horizon, dy: shift, box(width: width + 0.4mm, height: 10mm, fill: colour, align(center + horizon, {
      set par(leading: 0.35em)
      fitted(width - 4mm, 7.5mm, 12pt, text(cream, tracking: 0.06em, weight: 600, smallcaps(words)))
    })))
  }
})
