// Times boardgame.io: a move reaching 8 clients with its file store (ms), and replay (moves a second).
const { fork } = require('child_process'), fs = require('fs'), os = require('os'), path = require('path');
const assert = require('assert'), { once } = require('events');
const HOST = '127.0.0.1';
const game = {
  name: 'bank',
  disableUndo: true, // its fastest setting: otherwise each update carries the turn's undo stack
  setup: () => ({ cash: Array(6).fill(1500), n: 0 }),
  moves: { pay: ({ G }, from, to, sum) => { G.cash[from] -= sum; G.cash[to] += sum; G.n++; } },
};
const args = (i) => [i % 6, (i + 1) % 6, 1 + (i % 50)];
const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const pct = (xs, p) => [...xs].sort((a, b) => a - b)[Math.floor(xs.length * p)];

async function serve(dir) {
  const { Server, FlatFile } = require('boardgame.io/server');
  const server = Server({ games: [game], origins: [], db: new FlatFile({ dir }) });
  await server.db.connect();
  // node-persist's default queue writes once a second; FlatFile has no option for it.
  server.db.games = require('node-persist').create({ dir, writeQueue: false });
  // Not server.run(): that listens on every interface.
  const http = server.app.listen(0, HOST, () => process.send(http.address()));
  process.on('disconnect', () => process.exit());
}

async function push({ warmup = 50, moves = 300, pause = 15 } = {}) {
  const { Client } = require('boardgame.io/client'), { SocketIO } = require('boardgame.io/multiplayer');
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'bgio-'));
  const child = fork(__filename, ['serve', dir]);
  const [{ address, port }] = await once(child, 'message');
  assert.equal(address, HOST);
  const clients = [], times = [];
  let want = -1, waiting, done;
  for (let i = 0; i < 9; i++) { // client 0 moves (and updates optimistically); the other 8 are timed
    const c = Client({ game, numPlayers: 6, debug: false, playerID: i < 6 ? String(i) : undefined,
      multiplayer: SocketIO({ server: `${HOST}:${port}`, socketOpts: { transports: ['websocket'], forceNew: true } }) });
    c.subscribe((s) => { if (i && s?.G.n === want && waiting.delete(i) && !waiting.size) done(); });
    c.start();
    while (!c.getState()) await sleep(10);
    clients.push(c);
  }
  for (let i = 0; i < warmup + moves; i++) {
    want = i + 1; waiting = new Set([1, 2, 3, 4, 5, 6, 7, 8]);
    const all = new Promise((r) => (done = r)), start = performance.now();
    clients[0].moves.pay(...args(i));
    await all;
    if (i >= warmup) times.push(performance.now() - start);
    await sleep(pause); // lets the store finish writing, which it does after the broadcast
  }
  clients.forEach((c) => c.stop());
  child.disconnect();
  await once(child, 'exit');
  fs.rmSync(dir, { recursive: true });
  return pct(times, 0.5);
}

function replay(n = 10000) {
  const { CreateGameReducer, InitializeGame } = require('boardgame.io/internal');
  const log = Array.from({ length: n }, (_, i) => ({ type: 'MAKE_MOVE', payload: { type: 'pay', args: args(i), playerID: '0' } }));
  const rates = Array.from({ length: 5 }, () => {
    const reducer = CreateGameReducer({ game }), first = InitializeGame({ game, numPlayers: 6 });
    const start = performance.now(), last = log.reduce((s, a) => reducer(s, a), first);
    assert.equal(last.G.n, n);
    return Math.round(n / (performance.now() - start) * 1000);
  });
  return pct(rates, 0.5);
}

async function main() {
  console.log(JSON.stringify({ push: await push(), replay: replay() }));
}

process.env.NODE_ENV ??= 'production';
if (process.argv[2] === 'serve') serve(...process.argv.slice(3));
else main();
