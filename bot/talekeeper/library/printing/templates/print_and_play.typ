// The booklet, and then each sheet of nine cards followed by its backs.
#import "/typesetting/text.typ": data, fitted, fonts
#import "booklet.typ": booklet
#import "card.typ": card
#import "frames.typ": back, card-height, card-width, ink

#set document(title: data.deck, date: none)
#set page(paper: if data.paper == "a4" { "a4" } else { "us-letter" })
#set text(10pt, ink, font: fonts)

// Ticks in the margins, and a small cross wherever cards meet, for when the margins have been cut off.
#let crop-marks = {
  let mark(x, y, dx, dy) = (curve.move((x, y)), curve.line((x + dx, y + dy)))
  let (xs, ys) = (card-width, card-height).map(side => range(4).map(at => at * side))
  let marks = (
    xs.map(x => mark(x, -1.5mm, 0mm, -4mm) + mark(x, ys.last() + 1.5mm, 0mm, 4mm)),
    ys.map(y => mark(-1.5mm, y, -5mm, 0mm) + mark(xs.last() + 1.5mm, y, 5mm, 0mm)),
    xs.map(x => ys.map(y => mark(x - 1mm, y, 2mm, 0mm) + mark(x, y - 1mm, 0mm, 2mm))),
  )
  place(top + left, curve(stroke: 0.3pt + luma(70), ..marks.flatten()))
}

// The backs run from the right, so that each lands behind its card when the sheet turns on its long edge.
#let sheet(cards, over: none, mirrored: false) = page(margin: 0pt, place(center + horizon, box(
  width: 3 * card-width,
  height: 3 * card-height,
  {
    for (at, one) in cards.enumerate() {
      let column = if mirrored { 2 - calc.rem(at, 3) } else { calc.rem(at, 3) }
      place(top + left, dx: column * card-width, dy: calc.quo(at, 3) * card-height, one)
    }
    over
  },
)))

#if data.booklet != none { booklet(data.deck, data.booklet) }
#for one in data.pages {
  let caption = place(top + left, dx: -2mm, dy: 3mm, rotate(90deg, origin: top + left, {
    fitted(card-height - 6mm, 3mm, 7pt, text(luma(110), one.caption))
  }))
  sheet(one.faces.map(card), over: crop-marks + caption)
  sheet(one.backs.map(name => back(name, data.deck)), mirrored: true)
}
