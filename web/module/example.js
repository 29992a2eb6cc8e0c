import { Galaxy } from "tauceti";

const galaxy = await Galaxy.milkyWay();
const star = galaxy.star("Tau Ceti");
console.log(`${star.name} is a ${star.class} star in sector ${star.sector}.`);

const planets = galaxy.system(star.id).bodies.filter(({ kind }) => kind === "planet");
console.log(`Its planets are ${planets.map(({ name }) => name).join(", ")}.`);

const route = galaxy.route(["Sol", "Vega"], 10);
console.log(`To Vega: ${route.stars.map(({ name }) => name).join(" > ")}`);

const { name, count, positions_ly } = galaxy.sector([1200, 1500]);
console.log(`${name} has ${count} stars. The first is at ${positions_ly.slice(0, 3)}.`);
