// Requests to the server's API. A refusal is thrown as an Error with the server's message and its status.

export const UNREACHABLE = "The server can't be reached. Check that `sds serve` is still running.";

export async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  // A proxy whose server is down answers with a page of its own.
  const answer = await response.json().catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

export const post = (path, message) => request(path, { method: "POST", body: JSON.stringify(message) });

/** A query string without the fields that are null. */
export const query = (fields) => new URLSearchParams(Object.entries(fields).filter(([, v]) => v !== null));
