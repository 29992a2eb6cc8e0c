use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};
use tauceti::galaxy::{DensityMap, Picture, PictureError};

use crate::support::{Dice, PICTURES, assert_within};

const WHITE: f64 = DensityMap::WHITE as f64;
const LOSSLESS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tiff];

fn noise() -> DynamicImage {
    let mut dice = Dice::new(11);
    GrayImage::from_fn(48, 32, |_, _| Luma([dice.below(256) as u8])).into()
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
    Picture::decode(Cursor::new(bytes))
}

fn cells(picture: &Picture) -> Vec<u32> {
    let map = picture.densities();
    let [columns, rows] = map.size();
    (0..columns * rows).map(|cell| map.get(cell % columns, cell / columns)).collect()
}

fn densities_of(picture: &DynamicImage, format: ImageFormat) -> Vec<u32> {
    cells(&decode(&encoded(picture, format)).unwrap())
}

#[test]
fn every_lossless_form_of_a_picture_gives_the_same_densities() {
    let grey = noise();
    let expected = densities_of(&grey, ImageFormat::Png);
    for format in LOSSLESS {
        assert_eq!(densities_of(&grey.to_rgba8().into(), format), expected, "{format:?}");
    }
    let forms: [DynamicImage; 5] = [
        grey.to_luma_alpha8().into(),
        grey.to_rgb8().into(),
        grey.to_luma16().into(),
        grey.to_rgb16().into(),
        grey.to_rgba16().into(),
    ];
    for form in forms {
        assert_eq!(densities_of(&form, ImageFormat::Png), expected, "{:?}", form.color());
    }
}

#[test]
fn density_is_linear_luminance_times_alpha() {
    let pixels = [
        ([255, 255, 255, 255], 1.0),
        ([128, 128, 128, 255], 0.21586),
        ([255, 0, 0, 255], 0.2126),
        ([0, 255, 0, 255], 0.7152),
        ([0, 0, 255, 255], 0.0722),
        ([255, 255, 255, 51], 0.2),
    ];
    let picture = RgbaImage::from_fn(6, 1, |x, _| Rgba(pixels[x as usize].0));
    for (density, (_, share)) in
        densities_of(&picture.into(), ImageFormat::Png).into_iter().zip(pixels)
    {
        assert_within(f64::from(density) / WHITE, share, 1e-3);
    }
}

#[test]
fn inverting_leaves_transparent_paper_empty() {
    let pixels = [[0, 0, 0, 255], [255, 255, 255, 255], [0, 0, 0, 0]];
    let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba(pixels[x as usize]));
    let mut picture = decode(&encoded(&picture.into(), ImageFormat::Png)).unwrap();
    picture.invert();
    assert_eq!(cells(&picture), [DensityMap::WHITE, 0, 0]);
}

/// A TIFF header and a directory with the one tag.
fn exif(orientation: u8) -> Vec<u8> {
    [
        b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0".as_slice(),
        &[orientation, 0, 0, 0, 0, 0, 0, 0],
    ]
    .concat()
}

#[test]
fn exif_turns_the_picture() {
    let stored = GrayImage::from_fn(32, 16, |x, y| Luma([if x < 8 && y < 8 { 255 } else { 0 }]));
    // Where the EXIF standard says that the stored top left is seen: right, bottom, sides swapped.
    let corners = [
        (false, false, false),
        (true, false, false),
        (true, true, false),
        (false, true, false),
        (false, false, true),
        (true, false, true),
        (true, true, true),
        (false, true, true),
    ];
    for (orientation, (right, bottom, swapped)) in (1..).zip(corners) {
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        let (mut jpeg_encoder, mut png_encoder) =
            (JpegEncoder::new(&mut jpeg), PngEncoder::new(&mut png));
        jpeg_encoder.set_exif_metadata(exif(orientation)).unwrap();
        png_encoder.set_exif_metadata(exif(orientation)).unwrap();
        stored.write_with_encoder(jpeg_encoder).unwrap();
        stored.write_with_encoder(png_encoder).unwrap();
        for bytes in [jpeg, png] {
            let map = decode(&bytes).unwrap().densities();
            let [columns, rows] = map.size();
            assert_eq!([columns, rows], if swapped { [16, 32] } else { [32, 16] });
            let corner = map.get(u32::from(right) * (columns - 1), u32::from(bottom) * (rows - 1));
            assert_within(corner.into(), WHITE, 0.05);
        }
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let picture: DynamicImage = noise().to_rgb8().into();
    for format in LOSSLESS.into_iter().chain([ImageFormat::Jpeg]) {
        let bytes = encoded(&picture, format);
        for twentieths in 0..20 {
            let cut = &bytes[..bytes.len() * twentieths / 20];
            assert!(decode(cut).is_err(), "{format:?} cut to {twentieths} twentieths");
        }
    }
}

#[test]
fn a_picture_past_the_limit_is_refused_from_its_header() {
    let mut bmp = encoded(&noise().to_rgb8().into(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[20_000_u32.to_le_bytes(); 2].concat());
    assert!(matches!(decode(&bmp), Err(PictureError::Size { width: 20_000, height: 20_000 })));
    let widest = GrayImage::from_pixel(16_384, 1, Luma([9]));
    assert_eq!(densities_of(&widest.into(), ImageFormat::Png).len(), 16_384);
}

/// A baseline TIFF of one row, from tags that each hold a few shorts.
fn tiff_row(width: u16, samples: &[u8], tags: &[(u16, &[u16])]) -> Vec<u8> {
    let usual: [(u16, &[u16]); 4] =
        [(256, &[width]), (257, &[1]), (273, &[8]), (279, &[samples.len() as u16])];
    let mut tags = [&usual, tags].concat();
    tags.sort();
    let (mut data, mut directory) = (samples.to_vec(), (tags.len() as u16).to_le_bytes().to_vec());
    for (tag, values) in tags {
        let mut bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        if bytes.len() > 4 {
            let offset = 8 + data.len() as u32;
            data.extend(std::mem::replace(&mut bytes, offset.to_le_bytes().to_vec()));
        }
        bytes.resize(4, 0);
        directory.extend(
            [&tag.to_le_bytes()[..], &[3, 0], &(values.len() as u32).to_le_bytes(), &bytes]
                .concat(),
        );
    }
    [&b"II*\0"[..], &(8 + data.len() as u32).to_le_bytes(), &data, &directory, &[0; 4]].concat()
}

#[test]
fn unusual_tiffs_give_the_densities_that_a_png_does() {
    const BITS: u16 = 258;
    const MEANING: u16 = 262;
    const SAMPLES: u16 = 277;
    const EXTRA: u16 = 338;
    let of_png = |pixels: [[u8; 4]; 2]| {
        densities_of(
            &RgbaImage::from_fn(2, 1, |x, _| Rgba(pixels[x as usize])).into(),
            ImageFormat::Png,
        )
    };
    let palette = [0, 0, 65_535, 0, 0, 0, 0, 32_768, 0, 0, 0, 0];
    let floats = [1.0_f32, 0.2].map(f32::to_le_bytes).concat();
    let forms = [
        (
            tiff_row(
                2,
                &[200, 0, 90, 0],
                &[(BITS, &[8, 8]), (MEANING, &[1]), (SAMPLES, &[2]), (EXTRA, &[0])],
            ),
            [[200, 200, 200, 255], [90, 90, 90, 255]],
        ),
        (
            tiff_row(
                2,
                &[0b1000_1100],
                &[
                    (BITS, &[2, 2]),
                    (MEANING, &[3]),
                    (SAMPLES, &[2]),
                    (EXTRA, &[0]),
                    (320, &palette),
                ],
            ),
            [[255, 0, 0, 255], [0, 128, 0, 255]],
        ),
        (tiff_row(2, &[0xf3], &[(BITS, &[4]), (MEANING, &[1])]), [[255; 4], [51, 51, 51, 255]]),
        (
            tiff_row(
                2,
                &[0, 0, 0, 204, 255, 0, 255, 255, 0, 51],
                &[(BITS, &[8; 5]), (MEANING, &[5]), (SAMPLES, &[5]), (EXTRA, &[2])],
            ),
            [[51, 51, 51, 255], [255, 0, 0, 51]],
        ),
        (
            tiff_row(2, &[0b1011_0000], &[(BITS, &[2]), (MEANING, &[3]), (320, &palette)]),
            [[255, 0, 0, 255], [0, 128, 0, 255]],
        ),
        (
            tiff_row(
                2,
                &[200, 255, 90, 51],
                &[(BITS, &[8, 8]), (MEANING, &[1]), (SAMPLES, &[2]), (EXTRA, &[2])],
            ),
            [[200, 200, 200, 255], [90, 90, 90, 51]],
        ),
        (
            tiff_row(2, &floats, &[(BITS, &[32]), (MEANING, &[1]), (339, &[3])]),
            [[255; 4], [51, 51, 51, 255]],
        ),
        (
            tiff_row(
                2,
                &[51, 51, 51, 51, 0, 0, 0, 0],
                &[(BITS, &[8; 4]), (MEANING, &[2]), (SAMPLES, &[4]), (EXTRA, &[1])],
            ),
            [[255, 255, 255, 51], [0; 4]],
        ),
    ];
    for (tiff, pixels) in forms {
        assert_eq!(cells(&decode(&tiff).unwrap()), of_png(pixels));
    }
}

/// Each PNG is what another decoder makes of the TIFF beside it.
#[test]
fn ycbcr_spare_channels_and_tiled_planes_read_as_another_decoder_reads_them() {
    for (name, most_levels) in [
        ("ycbcr", 2),
        ("grey-extra-channel", 0),
        ("tiled-planes", 0),
        ("predicted-extra-channel", 0),
    ] {
        let [tiff, png] = ["tif", "png"].map(|extension| {
            let picture = decode(&std::fs::read(format!("{PICTURES}/{name}.{extension}")).unwrap());
            picture.unwrap().image().to_rgba8()
        });
        assert_eq!(tiff.dimensions(), png.dimensions());
        assert!(
            tiff.iter().zip(png.iter()).all(|(one, other)| one.abs_diff(*other) <= most_levels),
            "{name}"
        );
    }
}

#[test]
fn a_tiff_that_cannot_be_read_is_named_by_its_form() {
    let forms = [
        (tiff_row(1, &[9; 3], &[(258, &[8; 3]), (262, &[8]), (277, &[3])]), "8-bit Lab TIFF"),
        (
            tiff_row(1, &[9; 2], &[(258, &[16]), (262, &[1]), (339, &[2])]),
            "16-bit signed grey TIFF",
        ),
        (
            tiff_row(1, &[9], &[(258, &[8]), (262, &[1]), (259, &[34_712])]),
            "type 34712 compression",
        ),
    ];
    for (tiff, form) in forms {
        let message = decode(&tiff).unwrap_err().to_string();
        assert!(message.contains(form) && message.ends_with("save it as a PNG"), "{message}");
    }
}

#[test]
fn a_grey_pictures_own_pixels_give_the_same_densities() {
    let mut dice = Dice::new(3);
    let deep = image::ImageBuffer::from_fn(48, 32, |_, _| Luma([dice.below(65_536) as u16]));
    for grey in [noise(), deep.into()] {
        let picture = decode(&encoded(&grey, ImageFormat::Png)).unwrap();
        let map = picture.clone().into_densities();
        assert!(
            cells(&picture)
                .into_iter()
                .zip(0..)
                .all(|(density, cell)| map.get(cell % 48, cell / 48) == density)
        );
    }
}
