// Starts Swagger UI, with the token of the web page if this tab has one.
const swagger = SwaggerUIBundle({
  url: 'openapi.json',
  dom_id: '#swagger-ui',
  validatorUrl: null,
  onComplete() {
    const token = sessionStorage.getItem('assay-token');
    if (token) swagger.preauthorizeApiKey('token', token);
  },
});
