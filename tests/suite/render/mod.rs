mod frames;
mod shaders;
