// The venues that fit the likeliest goal, as a list and on a map.

import { byId, element } from "./dom.js";
import { drawMap } from "./map.js";

const NO_DOMAIN = "This call's domain is no longer where it was recorded, so its matches aren't known.";

export function showMatches(matched) {
  const { count, total, venues = [], map, credit = "" } = matched ?? {};
  const unlisted = count - venues.filter(({ fits }) => fits).length;
  const remark = !matched ? NO_DOMAIN : unlisted ? `and ${unlisted.toLocaleString("en")} more` : "";
  const share = matched && `${count.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  byId("match-count").textContent = matched ? `${share} fit the likeliest goal` : "";
  byId("venues").replaceChildren(...venues.map(venueItem), element("li", { className: "hint" }, remark));
  byId("map").hidden = !map;
  byId("map").replaceChildren(...(map ? drawMap(map) : []));
  byId("credit").textContent = credit && `Data ${credit}`;
}

function venueItem({ name, facts, named, fits }) {
  const labelled = ([key, values]) =>
    /^(yes|no|only|limited|[\d.]+)$/.test(values[0]) ? `${key.replaceAll("_", " ")}: ` : "";
  const summary = Object.entries(facts).map((fact) => labelled(fact) + fact[1].join(", "));
  const tag = named
    ? [element("span", { className: "tag" }, fits ? "in the reply" : "in the reply, outside this goal")]
    : [];
  return element(
    "li",
    { className: named ? "named" : "" },
    element("strong", {}, name),
    " ",
    ...tag,
    " ",
    element("small", {}, summary.join(" · ")),
  );
}
