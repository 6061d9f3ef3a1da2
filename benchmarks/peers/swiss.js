// Reads {players, round} from standard input, and prints the time that pairing took and the pairs.
import { readFileSync } from "node:fs";
import { Swiss } from "tournament-pairings";

const { players, round } = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();
const matches = Swiss(players, round);
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, pairs: matches.map((match) => [match.player1, match.player2]) }));
