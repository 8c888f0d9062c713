// The pages before the cards, from booklet.py: a cover, the rules, the Goals, and the sheets to write on.
#import "/typesetting/text.typ": direction, fitted, within
#import "card.typ": paragraphs
#import "frames.typ": backs, cream, gold, hem, looks, medallion, shade-of
#import "rules.typ": prompt-rules, rules

#let navy = backs.plot.colour
#let faint = 0.4pt + luma(150)

#let banner(name, label, title) = block(width: 100%, below: 7mm, breakable: false, layout(room => {
  show heading: it => it.body
  block(width: 100%, fill: navy, inset: 3mm, radius: (top: 2mm), below: 0pt, grid(
    columns: (auto, 1fr), column-gutter: 4mm, align: horizon,
    medallion(name, 15mm, navy),
    stack(
      spacing: 2.4mm,
      fitted(room.width - 26mm, 11mm, 15pt, text(cream, heading(title))),
      fitted(room.width - 26mm, 4mm, 9.5pt, text(shade-of(gold, 55%), tracking: 0.08em, weight: 600, smallcaps(label))),
    ),
  ))
  place(hem((..looks.opportunity, colour: navy, repeats: 40), room.width, 1.6mm))
}))

#let cover(deck, booklet) = {
  set align(center)
  v(1fr)
  medallion("plot", 42mm, navy, rim: navy)
  block(above: 10mm, below: 6mm, fitted(150mm, 30mm, 34pt, text(navy, strong(deck))))
  text(12pt, navy, tracking: 0.12em, smallcaps[A Talekeeper deck to print and play])
  block(above: 9mm, fitted(125mm, 45mm, 12.5pt, emph(text(dir: direction(booklet.text), booklet.text))))
  v(1fr)
  block(width: 140mm, align(start, {
    if not booklet.has.rules { prompt-rules(booklet) }
    [
      == To make the cards
      Print at actual size, on both sides, turning on the long edge. For no backs, print only the odd pages of the cards.
      Cut along the marks, and sort the cards into these piles. The foot of a card says if it is Aside or belongs to a Goal.
      Keep any Aside and Read on piles from A to Z, since cards are fetched from them by name.

      #booklet.piles.map(((name, count)) => [#strong(name)~(#count)]).join[ · ]
    ]
  }))
  v(1fr)
  fitted(140mm, 18mm, 8.5pt, text(luma(80))[
    #booklet.credit
    #if booklet.has.rules [The game is from Huey Nomure’s forum thread “Plot Generation Cards”, with Talekeeper’s rulings.]
  ])
}

#let goal-page(goal) = {
  banner("goal", goal.label, goal.name)
  text(12pt, paragraphs(goal.opening, navy))
  block(spacing: 6mm, breakable: false, table(
    columns: (auto, ..goal.numbers.values().first().map(_ => 1fr)),
    align: (x, _) => if x == 0 { left } else { center },
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + navy } else { faint }),
    ..goal.numbers.pairs().enumerate().map(((y, (name, row))) => (
      strong(name), ..row.map(count => text(weight: if y == 0 { 700 } else { 400 }, str(count))),
    )).flatten(),
  ))
  [== Setting up]
  enum(..goal.steps.map(step => paragraphs((step + (style: "scene"),), navy)))
  for (title, lines) in (([Acts], goal.acts), ([Endings, to read when it is over], goal.endings)) {
    if lines != () { heading(level: 2, title) + paragraphs(lines, navy) }
  }
}

#let boxes(count, shape: square) = range(count).map(_ => box(baseline: 0.7mm, shape(width: 4mm, stroke: 0.6pt + navy))).join(h(1.2mm))

#let character-sheet(sheet) = layout(room => block(width: 100%, height: 100%, radius: 2.5mm, stroke: 1pt + navy, clip: true, {
  let width = room.width - 8mm
  set block(spacing: 0pt)
  block(width: 100%, height: 16mm, fill: navy, inset: (x: 4mm), align(horizon, if sheet.name == "" {
    rect(width: 100%, height: 10mm, radius: 1mm, fill: white)
  } else {
    stack(
      spacing: 2mm,
      fitted(width, 7.5mm, 15pt, text(cream, dir: direction(sheet.name), strong(sheet.name))),
      fitted(width, 3mm, 9pt, text(shade-of(gold, 55%), tracking: 0.06em, weight: 600, smallcaps(sheet.tags))),
    )
  }))
  place(hem((..looks.opportunity, colour: navy, repeats: 20), room.width, 1.5mm))
  block(inset: (x: 4mm, top: 5mm), fitted(width, room.height - 55mm, 10.5pt, {
    table(
      columns: (1fr, auto, 2.4em), align: (left, right, right), inset: (x: 0.2em, y: 0.42em), stroke: (_, _) => (bottom: faint),
      ..sheet.aspects.map(((name, level, bonus)) => if bonus == none { (strong(name), [], []) } else {
        (name, level, [+#bonus]).map(if bonus > 0 { strong } else { text.with(luma(110)) })
      }).flatten(),
    )
    v(1em)
    paragraphs(sheet.lines, navy)
  }))
  place(bottom, block(inset: 4mm, grid(
    columns: (auto, 1fr), column-gutter: 3mm, row-gutter: 2.2mm, align: horizon,
    strong[Resolve], boxes(8, shape: circle), strong[Wealth], boxes(10, shape: circle), strong[Wounds], boxes(5), strong[Exhausted], boxes(1),
  )))
}))

// Blank sheets fill up the last page, for Characters of the players' own.
#let character-pages(booklet) = {
  let advice = "Spend 4 points: Decent (+2) costs 1, and Superior (+4) costs 2. Take one ability, such as an Advantage against cards with a certain Tag."
  let blank = (
    name: "",
    tags: "",
    aspects: booklet.aspects.map(name => (name, "", none)),
    lines: ((style: "outcome", label: "Your own", text: advice),),
  )
  for sheets in (..booklet.characters, blank).chunks(4) {
    let four = sheets + (blank,) * (4 - sheets.len())
    page(grid(columns: (1fr, 1fr), rows: (1fr, 1fr), gutter: 6mm, ..four.map(character-sheet)))
  }
}

#let story-sheet(deck, booklet) = {
  let track(name, count) = (strong(name), grid(
    columns: (1fr,) * 20, rows: 7mm, stroke: faint, align: center + horizon, ..range(1, count + 1).map(at => text(luma(110), str(at))),
  ))
  let ruled(columns, ..headings) = table(
    columns: columns, rows: (auto, ..(1fr,) * 11), stroke: faint, ..headings.pos().map(strong),
  )
  banner("prompt", deck, "Story sheet")
  grid(
    columns: (auto, 1fr), column-gutter: 4mm, row-gutter: 3mm, align: horizon,
    ..track("Round", 20), ..track("Setbacks", 20), ..track("Keystones", 20),
  )
  if booklet.has.roles {
    [== The cast]
    block(height: 1fr, ruled((2fr, 1fr, 3fr), [Figure], [Role], [What has become of them]))
  }
  [== What is coming]
  block(height: 1fr, ruled((auto, 2fr, 3fr), [By round], [Card], [Because of whom, and what]))
}

#let booklet(deck, booklet) = {
  set page(margin: 16mm)
  set par(leading: 0.52em, spacing: 0.8em)
  set list(spacing: 0.6em)
  set enum(spacing: 0.6em)
  show heading.where(level: 2): set text(12pt, navy)
  show heading.where(level: 2): set block(above: 1.25em, below: 0.6em)
  show: within.with(135mm)
  page(cover(deck, booklet))
  if booklet.has.rules {
    page({
      banner("plot", deck, "How to play")
      columns(2, gutter: 8mm, text(9.7pt, rules(booklet)))
    })
  }
  for goal in booklet.goals { page(goal-page(goal)) }
  for campaign in booklet.campaigns {
    page({
      banner("more", "Campaign", campaign.name)
      [Play its parts in order. Wealth, equipment, Wounds and the cast carry over, and Resolve is reset.]
      paragraphs(campaign.lines, navy)
    })
  }
  if booklet.characters != () { character-pages(booklet) }
  if booklet.has.rules { page(story-sheet(deck, booklet)) }
}
