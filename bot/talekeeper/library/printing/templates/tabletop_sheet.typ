// One sheet for Tabletop Simulator. Its last place holds the back.
#import "/typesetting/text.typ": data, fonts
#import "card.typ": card
#import "frames.typ": back, card-height, card-width

#set page(width: data.columns * card-width, height: data.rows * card-height, margin: 0pt, fill: white)
#set text(font: fonts)
#for (at, face) in data.faces.enumerate() {
  place(dx: calc.rem(at, data.columns) * card-width, dy: calc.quo(at, data.columns) * card-height, card(face))
}
#place(bottom + right, back(data.back, data.deck))
