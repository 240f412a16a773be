// The HTTP half of the API.

import { post, query, request } from "./http.js";

export const info = () => request("info");
export const openCall = (manager) => post("calls", { manager, explain: true });
export const lastTurn = (id) => request(`calls/${id}`);
export const closeCall = (id) => fetch(`api/calls/${id}`, { method: "DELETE" }).catch(() => {});
export const sendText = (id, message) => post(`calls/${id}/turns`, message);
export const sendFile = (id, file, fields) =>
  request(`calls/${id}/audio?${query(fields)}`, { method: "POST", body: file });
export const playLesson = (id) => post(`calls/${id}/lesson`, {});
export const recordings = () => request("recordings");
export const recording = (name) => request(`recordings/${encodeURIComponent(name)}`);
export const recordedSpeech = (name, index) => request(`recordings/${encodeURIComponent(name)}/speech/${index}`);
