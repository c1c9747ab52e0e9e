// The look of a PDF. `code-fonts` and the colours are defined before this text.

// Ligatures would break searching in some viewers.
#set text(size: 11pt, fill: ink, ligatures: false, hyphenate: false)
#set par(leading: 0.66em, spacing: 1.15em)
#set list(marker: ([•], [◦], [–]), indent: 0.4em, body-indent: 0.6em)
#set enum(indent: 0.2em, body-indent: 0.5em)
#set table(stroke: 0.5pt + faint, inset: (x: 0.5em, y: 0.55em))
// A font's own script glyphs would be copied as plain letters on the baseline.
#set super(typographic: false)
#set sub(typographic: false)
#set highlight(fill: rgb("fff0a8"))
#set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + faint), indent: 0pt, gap: 0.6em)
#show math.equation.where(block: true): set block(breakable: true)

#show heading: set text(weight: "semibold", size: 11pt)
#show heading: set block(above: 1.6em, below: 0.85em)
#show heading.where(level: 1): set text(size: 20pt)
#show heading.where(level: 2): set text(size: 15pt)
#show heading.where(level: 3): set text(size: 12.5pt)
#show heading.where(level: 5): set text(fill: quiet)
#show heading.where(level: 6): set text(fill: quiet, style: "italic")
#show title: set text(weight: "semibold", size: 24pt)
#show title: set block(below: 0.8em)

#let byline(body) = block(below: 2em, text(fill: quiet, body))
#let lead-in(body) = block(sticky: true, below: 0.8em, strong(body))
#let caption(body) = block(sticky: true, below: 0.7em, emph(body))
#let indented(body) = block(inset: (left: 1.4em, right: 1.4em), body)
#let divider = block(above: 1.5em, below: 1.5em, line(length: 100%, stroke: 0.5pt + faint))
#let mono = text.with(font: code-fonts, size: 0.8em)
#let gap = box()

#let listing(body) = block(width: 100%, fill: tint, inset: 0.8em, radius: 3pt, {
  set text(font: code-fonts, size: 0.77em, dir: ltr)
  set par(leading: 0.65em, spacing: 0.65em)
  set align(left)
  body
})

#let barred(side, colour, fill, body) = block(
  width: 100%,
  fill: fill,
  stroke: ((side): 2pt + colour),
  inset: (x: 1em, y: if fill == none { 0.35em } else { 0.85em }),
  body,
)
#let quotation(side, body) = barred(side, faint, none, text(fill: quiet, body))
#let callout(side, colour, ground, name, body) = barred(side, colour, ground, {
  lead-in(text(fill: colour, name))
  body
})

#let task(done) = text(font: "DejaVu Sans Mono", top-edge: 0.6em, if done { "☑" } else { "☐" })
#let marked(gap, ..cells) = grid(columns: (auto, 1fr), column-gutter: 0.55em, row-gutter: gap, ..cells)

#let entry(depth, target, body) = block(above: 0.75em, below: 0.75em, link(target, {
  h(depth * 1.3em)
  // Isolated, or a heading in the other direction would take the page number along.
  "\u{2068}" + body + "\u{2069}"
  box(width: 1fr, inset: (x: 0.4em), text(fill: quiet, repeat(gap: 0.25em, ".")))
  context str(locate(target).page())
}))

// An equation that is wider than its place shrinks a little, or else wraps between its terms.
#let fitted(whole, ..lines) = layout(place => {
  let scale(body) = calc.min(1, 0.97 * (place.width / calc.max(measure(body).width, 1pt)))
  let factor = scale(whole)
  if factor >= 0.8 { text(size: 1em * factor, whole) } else {
    let terms = lines.pos().map(line => line.map(box))
    set text(size: 1em * calc.min(1, ..terms.flatten().map(scale)), dir: ltr)
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    align(center, block(width: 100%, par(terms.map(line => line.join()).join(linebreak()))))
  }
})
