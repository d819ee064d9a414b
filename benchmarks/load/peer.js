// A boardgame.io server in which every player may roll 3d6 at any time. Nothing is saved.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const roll = ({ G, playerID, random }) => {
  const faces = random.D6(3);
  G.last = { by: playerID, faces, total: faces[0] + faces[1] + faces[2] };
};

const game = {
  name: "dice",
  setup: () => ({ last: null }),
  moves: { roll: { move: roll, client: false, ignoreStaleStateID: true } },
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
};

Server({ games: [game], origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
