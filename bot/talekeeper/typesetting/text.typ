// What every template shares: its data, the fonts, and the safe setting of text that anyone may have typed.

#let data = json(bytes(sys.inputs.data))

// Libertinus comes with Typst. For a character that none of these has, Typst tries every installed font.
#let fonts = ("Libertinus Serif", "Noto Color Emoji", "Noto Naskh Arabic", "Noto Sans Devanagari", "DejaVu Sans")

#let letter = regex("\p{L}")
#let right-to-left = regex("[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")

// A paragraph runs the way of its first letter.
#let direction(words) = {
  let first = words.find(letter)
  if first != none and right-to-left in first { rtl } else { ltr }
}

// The scripts that are left out have no spaces, and Typst knows where to break them.
#let long-word = regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{13,}")

// Lets a word break anywhere if it is wider than `room`, where it would run over the edge.
#let within(room, body) = {
  show long-word: word => context {
    if measure(word).width > room { word.text.clusters().join(sym.zws) } else { word }
  }
  body
}

// Sets `body` at `size`, or smaller if it would not fit. `then` can use the height that it takes.
#let fitted(width, height, size, body, then: (fit, taken) => fit) = context {
  let at(size) = block(width: width, text(size, within(width, body)))
  let size = size
  let taken = measure(at(size)).height
  while taken > height {
    // Text takes room by the square of its size.
    size *= calc.clamp(calc.sqrt(height / taken) - 0.02, 0.5, 0.95)
    taken = measure(at(size)).height
  }
  then(at(size), taken)
}
