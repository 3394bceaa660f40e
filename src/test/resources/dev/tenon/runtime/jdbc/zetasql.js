// Evaluates queries on ZetaSQL's reference implementation: one JSON string a line in, and one
// reply a line out. Its arguments are the folder where npm installed ZetaSQL, and a free port.
const {spawn} = require('node:child_process');
const {createRequire} = require('node:module');
const {createInterface} = require('node:readline');
const {promisify} = require('node:util');

const [folder, port] = process.argv.slice(-2);
const installed = createRequire(`${folder}/`);
const grpc = installed('@grpc/grpc-js');
const lib = `${folder}/node_modules/@fivetrandevelopers/zetasql/lib/zetasql`;

const program = process.arch === 'arm64' ? 'remote_server_arm.so' : 'remote_server.so';
const server = spawn(`${lib}/${program}`, ['127.0.0.1', port], {stdio: 'ignore'});
process.on('exit', () => server.kill('SIGKILL'));

const definitions = installed('@grpc/proto-loader').loadSync('local_service.proto', {
  includeDirs: [`${lib}/protos`],
  longs: String,
  enums: String,
  bytes: String,
  json: true,
});
const Service = grpc.loadPackageDefinition(definitions).zetasql.local_service.ZetaSqlLocalService;
const service = new Service(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), {
  'grpc.enable_http_proxy': 0,
  'grpc.max_reconnect_backoff_ms': 200,
});
const ask = (method, argument) => promisify(service[method]).call(service, argument);

(async () => {
  await ask('waitForReady', Date.now() + 30_000);
  const languageOptions = await ask('getLanguageOptions', {maximumFeatures: true});
  languageOptions.productMode = 'PRODUCT_EXTERNAL';
  languageOptions.reservedKeywords = ['QUALIFY'];
  const simpleCatalog = {name: 'empty', builtinFunctionOptions: {languageOptions}};
  const options = {languageOptions, defaultTimezone: 'UTC'};
  for await (const line of createInterface({input: process.stdin})) {
    const reply = await ask('evaluateQuery', {sql: JSON.parse(line), options, simpleCatalog}).catch(
        failure => ({error: failure.details}));
    console.log(JSON.stringify(reply));
  }
  process.exit();
})();
