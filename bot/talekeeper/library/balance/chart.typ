// The balance chart. A phone shows it at about this width, so point sizes are as they will look.
#import "/typesetting/text.typ": data, fonts, within

#let (ink, faint) = (rgb("#1f2328"), rgb("#59636e"))
// The losses are paler than the wins, so that the two differ without colour too.
#let colours = (
  won: rgb("#2a9d8f"),
  setbacks: rgb("#f6c9a8"),
  rounds: rgb("#c5d3ec"),
  card: rgb("#e3b5d6"),
  death: rgb("#e8dc9a"),
  unfinished: rgb("#dddddd"),
)

#let bar(row) = box(width: 100%, height: 14pt, {
  let parts = row.shares.pairs().map(((how, share)) => rect(width: share * 100%, height: 100%, fill: colours.at(how)))
  stack(dir: ltr, ..parts)
  let (low, high) = row.interval.map(share => share * 100%)
  set line(stroke: 0.9pt + ink)
  place(top + left, line(start: (low, 50%), end: (high, 50%)))
  for x in (low, high) { place(top + left, line(start: (x, 28%), end: (x, 72%))) }
})

#set page(width: 4.2in, height: auto, margin: 11pt, fill: white)
#set text(11pt, ink, font: fonts)
#set par(spacing: 7pt, leading: 0.45em)
#show: within.with(3.8in)

#text(15pt, strong(data.deck))

#text(10.5pt, faint, data.subtitle)

#for goal in data.goals {
  block(above: 17pt, below: 7pt, text(12pt, strong(goal.name)))
  grid(
    columns: (auto, 1fr, 28pt, auto),
    column-gutter: 7pt,
    row-gutter: 4pt,
    align: (center + horizon, left, right + horizon, right + horizon),
    ..("Party", "", "Won", "Rounds").map(heading => text(9.5pt, faint, heading)),
    ..goal.rows.map(row => (row.party, bar(row), strong(row.won), row.rounds)).flatten(),
  )
}

#block(above: 14pt, par(leading: 0.7em, for (how, name) in data.key {
  box(text(10pt)[#box(square(size: 7pt, fill: colours.at(how))) #name])
  h(11pt, weak: true)
}))

#if data.notice != "" { block(above: 12pt, text(9.5pt, faint, data.notice)) }
