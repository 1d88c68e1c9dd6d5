// The public API, called with the session's cookie. Addresses are relative, so a proxy may add a prefix.
export const MOST_IN_A_LIST = 200;
const UNREACHABLE = "Pagehound cannot be reached. Check your connection.";

export const session = {};
export const canWrite = () => session.scopes.some((scope) => scope === "write" || scope === "admin");

function withQuery(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null)).toString();
  return search ? `${path}?${search}` : path;
}

export const apiUrl = (path, query) => withQuery(`v1/${path}`, query);
export const get = (path, query) => send("GET", apiUrl(path, query));
export const post = (path, body) => send("POST", apiUrl(path), { body });
export const patch = (path, body) => send("PATCH", apiUrl(path), { body });
export const remove = (path) => send("DELETE", apiUrl(path));

export async function getAll(path, query) {
  const items = [];
  let cursor;
  do {
    const listing = await get(path, { ...query, limit: MOST_IN_A_LIST, cursor });
    items.push(...listing.items);
    cursor = listing.next_cursor;
  } while (cursor);
  return items;
}

export function postForm(path, fields, onProgress) {
  const body = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat().filter(Boolean)) body.append(name, value);
  }
  return send("POST", apiUrl(path), { body, onProgress });
}

/** XMLHttpRequest, because fetch cannot report an upload's progress. */
export function send(method, url, { body, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const isJson = body && !(body instanceof FormData);
    request.open(method, url);
    request.responseType = "json";
    if (method !== "GET" && session.csrf_token) request.setRequestHeader("X-CSRF-Token", session.csrf_token);
    if (isJson) request.setRequestHeader("Content-Type", "application/json");
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.onload = () => {
      const { status, response } = request;
      if (status < 300) return resolve(response);
      if (status === 401 && url !== "session") dispatchEvent(new Event("session-ended"));
      reject(Object.assign(new Error(response?.detail ?? `The server replied with ${status}.`), { status }));
    };
    request.send(isJson ? JSON.stringify(body) : body);
  });
}
