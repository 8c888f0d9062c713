// A few cards as one picture, with nothing behind them.
#import "/typesetting/text.typ": data, fonts
#import "card.typ": card

#set page(width: auto, height: auto, margin: 1mm, fill: none)
#set text(font: fonts)
#grid(
  columns: data.columns,
  gutter: 2.5mm,
  ..data.faces.map(face => box(radius: 3.5mm, clip: true, stroke: 0.4pt + luma(190), card(face))),
)
