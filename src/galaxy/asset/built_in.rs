//! A file that is part of the program.

#[derive(Clone, Copy)]
pub struct Asset(pub(crate) &'static [u8]);

impl Asset {
    pub fn bytes(self) -> &'static [u8] {
        self.0
    }

    pub fn stand_in(self) -> Option<&'static [u8]> {
        None
    }

    pub async fn arrival(self) {}
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Asset({} bytes)", self.0.len())
    }
}
