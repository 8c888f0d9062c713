// Each character by itself, so that Typst names all those that it cannot print.
#import "text.typ": data, fonts

#set text(font: fonts)
// Typst's own font for mathematics has these letters, but cannot join them into words.
#show regex("\p{Devanagari}"): set text(fallback: false)
#for character in data { par(character) }
