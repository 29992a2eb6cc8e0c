//! The three ways that a picture holds its code: plain, `:c:` and, since 0.2.0, `pxa`.

mod pack;

pub use pack::pack;

const PXA: &[u8] = b"\0pxa";
const COMMON: &[u8] = b"\0\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";

/// None if it is damaged.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (header, body) = packed.split_first_chunk::<8>()?;
    let length = u16::from_be_bytes([header[4], header[5]]).into();
    let mut code = match &header[..4] {
        b":c:\0" => unpack_bytes(body, length)?,
        PXA => unpack_bits(Bits { body, position: 0 }, length)?,
        _ => packed.to_vec(),
    };
    code.truncate(memchr::memchr(0, &code).unwrap_or(code.len()));
    Some(code)
}

fn repeat(code: &mut Vec<u8>, distance: usize, count: usize) -> Option<()> {
    let start = code.len().checked_sub(distance).filter(|_| distance > 0)?;
    (start..start + count).for_each(|index| code.push(code[index]));
    Some(())
}

fn unpack_bytes(body: &[u8], length: usize) -> Option<Vec<u8>> {
    let (mut bytes, mut code) = (body.iter().map(|&byte| usize::from(byte)), Vec::new());
    while code.len() < length {
        match bytes.next()? {
            0 => code.push(bytes.next()? as u8),
            index if index < COMMON.len() => code.push(COMMON[index]),
            high => {
                let low = bytes.next()?;
                repeat(&mut code, (high - COMMON.len()) * 16 + low % 16, low / 16 + 2)?;
            }
        }
    }
    Some(code)
}

/// A bit stream, read from each byte's lowest bit first.
struct Bits<'a> {
    body: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<usize> {
        let bit = |at: usize| Some(usize::from(self.body.get(at / 8)? >> (at % 8) & 1));
        let bits = (0..count).map(|place| Some(bit(self.position + place)? << place)).sum();
        self.position += count;
        bits
    }
}

fn unpack_bits(mut bits: Bits<'_>, length: usize) -> Option<Vec<u8>> {
    let (mut recent, mut code): (Vec<u8>, _) = ((0..=u8::MAX).collect(), Vec::new());
    while code.len() < length {
        if bits.take(1)? == 1 {
            let mut width = 4;
            while width <= 8 && bits.take(1)? == 1 {
                width += 1;
            }
            let rank = bits.take(width)? + (1 << width) - 16;
            recent.get_mut(..=rank)?.rotate_right(1);
            code.push(recent[0]);
            continue;
        }
        let width = if bits.take(1)? == 0 { 15 } else { [10, 5][bits.take(1)?] };
        let distance = bits.take(width)? + 1;
        if (width, distance) == (10, 1) {
            while let letter @ 1.. = bits.take(8)? {
                code.push(letter as u8);
            }
            continue;
        }
        let (mut count, mut part) = (3, 7);
        while part == 7 {
            part = bits.take(3)?;
            count += part;
        }
        repeat(&mut code, distance, count)?;
    }
    Some(code)
}
