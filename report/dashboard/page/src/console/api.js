// The server's routes. The token lasts as long as the tab.

const TOKEN_KEY = 'assay-token';

export function hasToken() {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** @param {string} token */
export function keepToken(token) {
  sessionStorage.setItem(TOKEN_KEY, token.replace(/[^!-~]/g, ''));
}

/**
 * Throws an Error with the server's message, whose `cause` is the status. A refused token is forgotten.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function send(path, options) {
  const headers = {Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}`};
  const response = await fetch(path, {...options, headers}).catch((error) => {
    throw options?.signal?.aborted ? error : new Error('the server does not answer. Is it still running?');
  });
  if (response.ok) return response;
  if (response.status === 401) {
    sessionStorage.removeItem(TOKEN_KEY);
    dispatchEvent(new Event('token-refused'));
  }
  const reply = await response.json().catch(() => ({error: {message: `HTTP ${response.status}`}}));
  throw new Error(reply.error.message, {cause: response.status});
}

/**
 * @param {string} path
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 */
export async function get(path, parameters, signal) {
  return (await send(`${path}?${new URLSearchParams(parameters)}`, {signal})).json();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function post(path, body, signal) {
  return (await send(path, {method: 'POST', body: JSON.stringify(body), signal})).json();
}

/** Each call of the result gives a new signal, and aborts the one before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
