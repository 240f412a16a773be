// What this browser remembers of a subject: their key, and their speech's power once its sound has been checked.

const address = new URLSearchParams(location.search);
export const invitation = address.get("invitation");
const entry = `sds-trial ${invitation ?? address.get("key")}`;

function recall() {
  try {
    return JSON.parse(localStorage.getItem(entry)) ?? {};
  } catch {
    return {};
  }
}

export const identity = { key: address.get("key"), speechPower: null, ...recall() };

export const ownLink = () => new URL(`?key=${identity.key}`, location).href;

/** The key stays out of the address, which a subject might pass on, unless the browser stores nothing. */
export function remember(changes) {
  Object.assign(identity, changes);
  try {
    localStorage.setItem(entry, JSON.stringify(identity));
  } catch {
    if (identity.key) history.replaceState(null, "", ownLink());
  }
}
