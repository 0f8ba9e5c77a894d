// A table's updates over its WebSocket.

import { Refusal } from "./refusal.js";

/** @type {import("./following.js").Transport} */
export function overSocket({ path, token, after, check, signal, onLife, onUpdate, onClose }) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket`);
  /** @type {Refusal | undefined} */
  let refusal;
  socket.onopen = () => socket.send(JSON.stringify({ token, after, check, layout: true }));
  socket.onclose = () => onClose(refusal);
  socket.onmessage = ({ data }) => {
    const { type, update, problem } = JSON.parse(data);
    onLife();
    if (type === "update") onUpdate(update);
    if (type === "problem") refusal = new Refusal(problem.status, problem);
  };
  signal.addEventListener("abort", () => socket.close());
  return () => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ type: "ping" }));
}
