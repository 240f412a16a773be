// Draws the map that the server has laid out.

import { element } from "./dom.js";

const LINE_HEIGHT = 14;
const LONGEST_LABEL = 26;

export function drawMap({ size: [width, height], matches, others, marks, scale, unplaced }) {
  const distance = scale.metres < 1000 ? `${scale.metres} m` : `${scale.metres / 1000} km`;
  const origin = marks.find((mark) => mark.origin);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Map of the matches" },
    dots("others", others),
    dots("matches", matches),
    ...labels(marks, width),
    ...marks.map(({ at: [x, y], origin }) =>
      svg(
        "path",
        origin ? { class: "origin", d: `M${x} ${y - 7}l7 7-7 7-7-7z` } : { class: "offered", d: `M${x} ${y}h0` },
      ),
    ),
    svg("path", { class: "scale", d: `M8 ${height - 11}v4h${scale.length}v-4` }),
    svg("text", { class: "distance", x: 12 + scale.length, y: height - 6 }, distance),
    svg("text", { x: width - 6, y: LINE_HEIGHT, "text-anchor": "end" }, "N↑"),
  );
  const key = [
    ["matches", "● match", matches.length],
    ["offered", "● in the reply", marks.some((mark) => !mark.origin)],
    ["origin", "◆ searched from", origin],
    ["", `${unplaced} with no position`, unplaced],
  ].filter(([, , isUsed]) => isUsed);
  return [drawing, element("figcaption", {}, ...key.map(([className, text]) => element("span", { className }, text)))];
}

/** One path of round dots, which is far lighter than a circle for each. */
const dots = (name, points) => svg("path", { class: name, d: points.map(([x, y]) => `M${x} ${y}h0`).join("") });

/** Each runs towards the middle, and moves down if the one above is in its way. */
function labels(marks, width) {
  let lowest = 0;
  return marks
    .toSorted((a, b) => a.at[1] - b.at[1])
    .map(({ name, at: [x, y], origin }) => {
      lowest = Math.max(y + 4, lowest + LINE_HEIGHT);
      const side = x > width / 2 ? { x: x - 10, "text-anchor": "end" } : { x: x + 10 };
      const text = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
      return svg("text", { class: origin ? "origin" : "offered", y: lowest, ...side }, text);
    });
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
