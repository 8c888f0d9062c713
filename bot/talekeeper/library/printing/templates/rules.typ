// The page of rules. It leaves out what the deck has no use for.
#import "card.typ": approach, with-roles
#import "frames.typ": backs, looks, medallion

#let role(name) = with-roles("\u{1f}" + name + "\u{1f}", backs.plot.colour)

#let kinds = (
  obstacle: [May give a Reward. Left standing, it costs a Setback, and its Consequences apply.],
  opportunity: [Gives its Reward if taken, and is otherwise harmless.],
  event: [Applies as it is revealed.],
  prompt: [A scene or a question, for someone to tell.],
  ally: [Joins the party, at once or when won over.],
  rival: [Stays until overcome. Its Consequences apply each round.],
  scheme: [For a Rival player, who holds three, plays at most one a round, and wins if the Goal is lost.],
)

#let legend(present) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, row-gutter: 1.8mm, align: horizon,
  ..for (kind, meaning) in kinds {
    if kind in present {
      let colour = looks.at(kind).colour
      (medallion(kind, 7mm, colour, rim: colour), [#text(colour, strong(upper(kind.first()) + kind.slice(1) + ".")) #meaning])
    }
  }
)

#let roles-rules = [
  == Figures
  A word such as #role("Stranger") is a role. As you reveal a card, give each of its roles to a figure who has it, and
  read their name in its place. #role("Friend 2") is a second friend, and #role("Hero") is the Character who acts.

  - At the start, lay out a #role("Villain"), and a figure for each role that the Goal names: the Goal’s own if it has
    one. They stay for the whole story. Put away the other villains, and the figures of other Goals.
  - A #role("Stranger") is someone new from the Figures. For other roles take whoever has been unseen longest, or else
    someone new.
  - When a figure *becomes* a friend, a foe or anything else, write that down. If nobody can fill a role, discard the
    card and reveal another, unless it is a Keystone.
]

#let follow-up-rules = [
  == Follow-ups
  *Shuffle in* takes a card from the Aside pile into the Plot deck. If it says *within* so many rounds, note it on the
  story sheet instead, and by that round reveal it in place of one Plot card. It keeps the figures of the card that
  brought it, so say whose doing it is.
]

#let choice-rules = [
  == Choices
  Whoever overcomes a card makes its choice, after any Reward. On a card that cannot be overcome, whoever has chosen
  least makes it. Choosing costs no action. Let another player read out just the options’ names and what each costs and
  gives. Keep the card, and read its Epilogue at the end.
]

#let rules(booklet) = [
  == To begin
  You need a few six-sided dice and a pencil. Each player takes a Character. #if booklet.goals != () [Pick a Goal, read
  it aloud and set it up as its page says. Earn its *Keystones* to win, at once.] With no Goal, play for as long as you
  like, with 3 Resolve each. Everyone starts with no Wealth. Shuffle the Plot deck.

  == A round
  + *Reveal the Plot:* one card for each Character. Read them aloud.
  + *Heroic Advance:* each Character takes one action, in any order.
  + *Show Must Go On:* apply the Consequences of what still stands, and read its Aftermath. Discard all that does not
    stay. The Goal is lost if the Setbacks have reached its limit, or this was its last round.

  When the deck runs out, shuffle the discards.

  == Actions
  - *Face* a card’s Challenge.
  - *Heal:* spend 1 Resolve to lose up to two Wounds.
  - *Rest:* stop being Exhausted. It restores no Resolve.
  - *Pay:* bribe a Corrupt card, buy equipment and take its card, or pay what a Keystone asks.
  - Take an *Action* that an ability or a card offers. A free one comes on top of your action, once a round.

  == Facing a card
  Pick one of its approaches, such as #box(baseline: 0.3em, approach(booklet.aspects.first() + " 6", backs.plot.colour)).
  Roll a die and add your bonus in each Aspect that it names. Meet the number to overcome the card and take its Reward.
  Read its Success or Failure, and tell the rest yourselves. If you fail, someone else may try.

  *Advantages* and *Disadvantages* cancel one for one. Each that is left adds a die: keep the best with Advantages, and
  the worst with Disadvantages. Each *Wound* is a Disadvantage. A card’s *Tags* are at its foot. A *Joint*
  card never needs more successes than there are Characters.

  Each player begins with *Inspiration*, and can spend it to turn a miss by one into a success. A miss by one that you
  did not spend it on gives it back.

  == Resolve and Wealth
  Spend 1 Resolve to roll again, as often as you like. If you spend or lose Resolve when you have none, you are
  *Exhausted*, and can only Rest. Resolve never rises above where it began. Wealth can be given freely. When an effect
  falls on “a Character”, the table picks who.

  #colbreak(weak: true)
  == The cards
  #legend(booklet.kinds)

  #if booklet.has.roles { roles-rules }
  #if booklet.has.aside { follow-up-rules }
  #if booklet.has.choices { choice-rules }
]

// For a deck with nothing to roll for.
#let prompt-rules(booklet) = [
  == How to play
  Shuffle the cards. Take turns to draw one, read it aloud, and tell what happens next. The others may ask questions,
  and add to the answer. Stop when the story has found its end.

  #if booklet.has.roles { roles-rules }
  #if booklet.has.choices { choice-rules }
]
