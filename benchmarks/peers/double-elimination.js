// Reads {size} from standard input, then creates a bracket in memory and plays it out, first sides winning.
import { readFileSync } from "node:fs";
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";

const { size } = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();
const storage = new InMemoryDatabase();
const manager = new BracketsManager(storage);
await manager.create.stage({
  name: "Cup",
  tournamentId: 0,
  type: "double_elimination",
  seeding: Array.from({ length: size }, (_, index) => `P${index + 1}`),
  settings: { grandFinal: "double" },
});
// Matches are stored winners first, then losers, then finals, which is an order they can be played in.
// The last is the reset, which isn't needed.
const matches = (await storage.select("match")).slice(0, -1);
for (const { id } of matches) {
  await manager.update.match({ id, opponent1: { score: 1, result: "win" }, opponent2: { score: 0 } });
}
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, played: matches.length }));
