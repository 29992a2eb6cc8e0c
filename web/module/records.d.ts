// The fields are those of the command line's `--json`.

export type Vector = [x: number, y: number, z: number];

/** Which of a real thing's fields were measured, and which are estimates. */
export interface Provenance {
  measured?: string[];
  estimated?: string[];
  minimum_mass?: true;
  discovery_method?: string;
  discovery_year?: number;
}

export interface Star extends Provenance {
  /** "X,Y,N": its sector, and its number there. */
  id: string;
  name: string;
  sector: [x: number, y: number];
  /** y is the height above the galaxy's plane. */
  position_ly: Vector;
  class: string;
  /** Null if it gives no light. */
  abs_mag: number | null;
  temperature_k: number;
  /** Whether it is a real star. */
  catalogue: boolean;
  kind: string;
  mass_suns: number;
  radius_suns: number;
  luminosity_suns: number;
  rough_distance?: true;
  /** An invented star where the real ones are all known. */
  hidden?: true;
}

export interface Neighbour extends Star {
  distance_ly: number;
}

/** A belt, or a planet's rings. */
export interface Rubble {
  name: string;
  type: "ice" | "rock";
  inner_km: number;
  outer_km: number;
  mass_kg: number;
  temperature_k: number;
}

export interface Body extends Provenance {
  name: string;
  designation?: string;
  kind: string;
  /** The name of the body that it orbits. */
  parent: string | null;
  mass_kg: number;
  radius_km: number;
  semi_major_axis_km: number | null;
  eccentricity: number | null;
  period_s: number | null;
  /** From its parent. */
  position_km: Vector;
  type: string;
  gravity_m_s2: number;
  temperature_k: number;
  atmosphere: string | null;
  pressure_bar: number | null;
  landable: boolean;
  habitable_zone: boolean;
  real: boolean;
  day_s: number | null;
  rings: Rubble | null;
}

export interface System {
  star: Star;
  bodies: Body[];
  belts: Rubble[];
  habitable_zone_km: [inner: number, outer: number];
}

export interface Route {
  /** With both ends. */
  stars: Star[];
  length_ly: number;
  jumps: number;
  /** Whether it is proved that no route has fewer jumps. */
  fewest: boolean;
}

/** A sector's stars as columns. Star `i` has the id `${sector},${numbers[i]}`. */
export interface Sector {
  name: string;
  sector: [x: number, y: number];
  count: number;
  numbers: Uint32Array;
  /** Three numbers a star. */
  positions_ly: Float64Array;
  /** NaN for a star that gives no light. */
  abs_mags: Float32Array;
}
