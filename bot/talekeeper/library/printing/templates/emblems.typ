// The emblems, as SVG on a square of 100. Shapes take the ink, and `currentColor` is the paper.

#let cut(path, width: 3.5) = "<path d='" + path + "' fill='none' stroke='currentColor' stroke-width='" + str(width) + "'/>"
#let pen(path, width) = "<path d='" + path + "' fill='none' stroke='INK' stroke-width='" + str(width) + "'/>"
#let solid(path) = "<path fill-rule='evenodd' d='" + path + "'/>"
#let hole(path) = "<path fill='currentColor' d='" + path + "'/>"
#let turned(degrees, shapes) = "<g transform='rotate(" + str(degrees).replace("−", "-") + " 50 50)'>" + shapes + "</g>"
#let disc(x, y, r) = "M" + str(x - r) + " " + str(y) + ("1 0 " + str(2 * r) + " 0", "1 0 -" + str(2 * r) + " 0").map(end => "a" + str(r) + " " + str(r) + " 0 " + end).join() + "z"

#let sword = (
  "<path d='M50 -4l7 12v58h-14V8z' stroke='currentColor' stroke-width='5' paint-order='stroke'/>"
    + cut("M50 12v48", width: 2)
    + pen("M35 70h30", 7)
    + pen("M50 72v18", 7)
    + solid(disc(50, 94, 6))
)
#let point(length) = solid("M50 " + str(50 - length) + "L59 41L50 50L41 41z") + hole("M50 " + str(59 - length) + "L56 41L50 47z")

#let drawings = (
  // A gate tower with its portcullis down.
  obstacle: solid("M20 10h14v10h9V10h14v10h9V10h14v24l-7 7l4 41h7v8H16v-8h7l4 -41l-7 -7z")
    + cut("M27 36h46", width: 2.5)
    + hole("M36 84V62a14 14 0 0 1 28 0v22z")
    + pen("M45 49v31M55 49v31M36 62h28M36 72h28", 3),
  // A cut gem.
  opportunity: solid("M28 24h44l20 22L50 94L8 46z")
    + cut("M8 46h84M38 24l-7 22l19 48l19 -48l-7 -22M31 46l19 -22l19 22", width: 2.6)
    + pen("M50 5v10M27 9l5 8M73 9l-5 8", 4),
  // Lightning from a cloud.
  event: solid("M24 58a16 16 0 0 1 -1 -32a24 24 0 0 1 45 -4a18 18 0 0 1 7 36z")
    + "<path d='M49 34h18l-10 22h15L37 99l9 -29H32z' stroke='currentColor' stroke-width='8' paint-order='stroke'/>",
  // A quill.
  prompt: solid("M88 6C56 8 30 32 27 68C40 69 52 65 61 57l-11 -3l19 -5c3 -4 5 -8 7 -12l-11 -1l15 -8C83 20 85 12 88 6z")
    + cut("M70 21C54 33 40 50 31 66", width: 2.6)
    + pen("M31 64L17 90", 4.5)
    + pen("M28 90c10 -9 16 4 26 -1s16 -4 24 -1", 3.5),
  // A shield with a heart.
  ally: solid("M50 7c11 8 23 11 36 11c2 36 -9 61 -36 77C23 79 12 54 14 18c13 0 25 -3 36 -11z")
    + hole("M50 72C36 61 28 53 28 44c0 -13 17 -16 22 -4c5 -12 22 -9 22 4c0 9 -8 17 -22 28z"),
  // Crossed swords.
  rival: turned(42, sword) + turned(-42, sword),
  // A mask.
  scheme: solid("M3 26c14 8 32 0 47 12c15 -12 33 -4 47 -12c1 28 -9 46 -26 46c-10 0 -14 -9 -21 -9s-11 9 -21 9C12 72 2 54 3 26z")
    + hole("M16 45c10 -3 20 1 25 10c-10 6 -22 2 -25 -10zM84 45c-10 -3 -20 1 -25 10c10 6 22 2 25 -10z"),
  // A signpost.
  choice: pen("M50 9v82M34 92h32", 7)
    + "<path d='M28 17h50l13 12l-13 12H28zM72 48H22L9 60l13 12h50z' stroke='currentColor' stroke-width='5' paint-order='stroke'/>"
    + cut("M40 29h32M28 60h32"),
  // An open book.
  more: solid("M48 26C38 18 24 16 12 18v54c12 -2 26 0 36 8zM52 26c10 -8 24 -10 36 -8v54c-12 -2 -26 0 -36 8z")
    + pen("M5 28v52c16 -3 32 -1 45 8c13 -9 29 -11 45 -8V28", 3.5)
    + cut("M20 31q11 0 20 5M20 44q11 0 20 5M20 57q11 0 20 5M80 31q-11 0 -20 5M80 44q-11 0 -20 5M80 57q-11 0 -20 5", width: 2.5),
  // Someone in a hood and cloak.
  person: solid("M50 4C66 12 76 28 75 46c0 6 -3 11 -7 15c13 4 20 13 21 29H11c1 -16 8 -25 21 -29c-4 -4 -7 -9 -7 -15C24 28 34 12 50 4z")
    + hole("M50 22c9 5 14 13 14 22c0 9 -7 17 -14 17s-14 -8 -14 -17c0 -9 5 -17 14 -22z" + disc(50, 73, 4.5))
    + cut("M31 61l19 12l19 -12M50 73v17", width: 2.5),
  // A house.
  place: solid("M50 9l17 15V13h10v20l17 16H82v39H18V49H6z") + hole("M42 88V68a8 8 0 0 1 16 0v20z" + disc(50, 41, 7)),
  // A cup.
  thing: solid("M26 12h48c0 26 -4 41 -19 48v14l15 9v7H30v-7l15 -9V60C30 53 26 38 26 12z")
    + pen("M27 22H12c0 16 8 23 21 25M73 22h15c0 16 -8 23 -21 25", 5)
    + hole("M50 22l8 12l-8 12l-8 -12z"),
  // A satchel.
  equipment: pen("M32 32c0 -28 36 -28 36 0", 6)
    + solid("M20 30h60q8 0 8 8v40q0 10 -10 10H22q-10 0 -10 -10V38q0 -8 8 -8z")
    + cut("M12 48q8 14 38 14t38 -14")
    + hole("M41 52h18v20H41z")
    + solid("M46 57h8v10h-8z"),
  // A key.
  keystone: turned(-45, solid(disc(50, 20, 21) + disc(50, 20, 9)) + solid("M44 38h12v34h16v9H56v6h16v10H56v3H44z") + pen("M40 48h20", 6)),
  // A flag on a summit.
  goal: solid("M4 90L36 52l8 7l7 -13l45 44z") + pen("M51 48V7", 4) + solid("M53 8h32l-9 11l9 11H53z") + cut("M53 56l-5 14l9 6l-6 13", width: 2.5),
  // A compass rose.
  plot: range(4).map(at => turned(45 + 90 * at, solid("M50 16L58 42H42z"))).join()
    + hole("M50 0L61 39L100 50L61 61L50 100L39 61L0 50L39 39z")
    + range(4).map(at => turned(90 * at, point(48))).join(),
)

#let emblem(name, size, ink, paper) = {
  let shapes = drawings.at(name).replace("INK", ink.to-hex())
  let style = "fill='" + ink.to-hex() + "' color='" + paper.to-hex() + "' stroke-linecap='round' stroke-linejoin='round'"
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' " + style + ">" + shapes + "</svg>"
  image(bytes(svg), width: size, height: size)
}
