// Starts Swagger UI. It shares the token with the web page, for as long as the tab lasts.
const TOKEN_KEY = 'assay-token';

/** @typedef {(given: {token?: {value: string}}) => unknown} Action */

function keepToken() {
  /** @type {Record<string, (action: Action) => Action>} */
  const wrapActions = {
    authorize: (action) => (given) => {
      if (given.token) sessionStorage.setItem(TOKEN_KEY, given.token.value);
      return action(given);
    },
    logout: (action) => (given) => {
      sessionStorage.removeItem(TOKEN_KEY);
      return action(given);
    },
  };
  return {statePlugins: {auth: {wrapActions}}};
}

const swagger = SwaggerUIBundle({
  url: location.pathname.replace(/docs\/?$/, 'openapi.json'),
  dom_id: '#swagger-ui',
  validatorUrl: null,
  plugins: [keepToken],
  onComplete() {
    const token = sessionStorage.getItem(TOKEN_KEY);
    if (token) swagger.preauthorizeApiKey('token', token);
  },
});
