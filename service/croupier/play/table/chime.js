// A buzz and a chime when the turn comes to this device, for those who ask for it.

import { inBrowser } from "../api/storage.js";
import { checkbox } from "../ui/forms.js";
import { tr } from "../ui/texts.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a tap.
function allowSound() {
  if (!inBrowser.get("chime")) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", allowSound);

function ring() {
  if (!inBrowser.get("chime") || !audio) return;
  navigator.vibrate?.(150);
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.2, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

export function chimeSwitch() {
  const box = checkbox(tr("Buzz and chime on my turn"), "chime", Boolean(inBrowser.get("chime")));
  box.onchange = ({ target }) => {
    inBrowser.set("chime", target instanceof HTMLInputElement && target.checked);
    allowSound();
  };
  return box;
}

/** Gives what to call after each change. */
export function chimeOnTurn() {
  let wasOurs = true;
  return (/** @type {import("../api/session.js").Session} */ session) => {
    const isOurs = session.table.waiting_for.some((seat) => session.isLocal(seat));
    if (isOurs && !wasOurs) ring();
    wasOurs = isOurs;
  };
}
