const form = document.querySelector("form");
const dialogues = [...document.querySelectorAll("details")];

function filter() {
  const wanted = [...new FormData(form)].filter(([, value]) => value);
  for (const dialogue of dialogues) {
    dialogue.hidden = wanted.some(([name, value]) => dialogue.dataset[name] !== value);
    if (dialogue.hidden) dialogue.querySelector("audio")?.pause();
  }
  form.querySelector("output").value = `${dialogues.filter((d) => !d.hidden).length} shown`;
}

// Only an open dialogue has a player: hundreds of them would make the page slow to load.
function equip(dialogue) {
  const sound = document.getElementById(dialogue.dataset.sound)?.textContent;
  dialogue.querySelector("audio")?.remove();
  if (!dialogue.open) return;
  const player = document.createElement("audio");
  if (sound) {
    Object.assign(player, { controls: true, src: `data:audio/ogg;base64,${sound}` });
    dialogue.querySelector(".lines").before(player);
  }
  for (const button of dialogue.querySelectorAll("button")) {
    button.disabled = !sound;
    button.onclick = () => {
      player.currentTime = Number(button.value);
      player.play();
    };
  }
}

function pauseAllBut(playing) {
  for (const player of document.querySelectorAll("audio")) if (player !== playing) player.pause();
}

form.addEventListener("change", filter);
// On Back, the browser puts the menus as they were only once the page has loaded, and tells no one.
addEventListener("pageshow", () => setTimeout(filter));
addEventListener("pagehide", () => pauseAllBut(null));
document.addEventListener("play", ({ target }) => pauseAllBut(target), { capture: true });
filter();
for (const dialogue of dialogues) {
  dialogue.addEventListener("toggle", () => equip(dialogue));
  equip(dialogue);
}
