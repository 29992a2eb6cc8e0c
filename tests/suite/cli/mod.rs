mod arcade;
mod bad_input;
mod queries;
mod render;
mod system;
