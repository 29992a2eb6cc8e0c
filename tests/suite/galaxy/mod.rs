mod kinds;
mod milky_way;
mod names;
mod near;
mod pictures;
mod real;
mod routes;
mod sectors;
