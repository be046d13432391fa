//! Gives a `caption` to a preset that was saved or shared before files had that key.

use flate2::Crc;

use super::{Scene, presets};

/// Such a file has only the preset's `about`, whose numbers may no longer be true of it. These are the CRC-32 of each
/// wording that was released. No row is ever added or changed.
const RELEASED: &[(&str, &[u32])] = &[
    ("both-axes-at-once", &[0xec8d_f4f2, 0x3746_6509]),
    ("ceiling", &[0x3a03_a0f5, 0x7ecb_b579]),
    ("classroom-jump", &[0x5653_a168, 0x0b9c_fa23]),
    ("coarse-substeps", &[0xe50b_a1da, 0x19e7_fe46]),
    ("corner", &[0x154e_fd3b]),
    ("crusher", &[0x601e_dde9, 0xcf2c_e2fc]),
    ("double-jump", &[0x415b_c9f2]),
    ("early-jump", &[0x08e8_ece2]),
    ("enemies", &[0x8092_12a3, 0xcf5b_c85c]),
    ("fast-lift", &[0xe20a_1444, 0x0923_e822]),
    ("first-in-list", &[0x7fa6_1418, 0xd145_5be6]),
    ("frame-rate", &[0x8269_d62b, 0x70f8_9ea7]),
    ("gap", &[0x7b5a_f474]),
    ("graze", &[0x9a58_937d, 0x8403_d69e]),
    ("ground-probe", &[0x0c64_506c, 0xa227_6506]),
    ("head-on", &[0x951d_3116, 0x0989_7428]),
    ("int-rect-round", &[0xb39f_25fb, 0x26be_a125]),
    ("int-rect-truncate", &[0x3e35_67fb, 0xc886_c1b3]),
    ("jump-anywhere", &[0x859c_0a5c, 0xb5e3_ec5e]),
    ("keep-change-y", &[0xe301_061e, 0xde0f_8367]),
    ("landing", &[0x3e47_023a, 0x446a_42ab]),
    ("laser", &[0xc2ea_275a, 0xd279_a387]),
    ("late-jump", &[0xe014_f14c]),
    ("lucky-bullet", &[0x7e26_8b70, 0x4fad_cdc3]),
    ("mask", &[0xff51_4492, 0xa775_5df6]),
    ("move-before-gravity", &[0x93b0_b8b1, 0xa00b_6212]),
    ("no-double-jump", &[0x1bf0_d5ad, 0xeb0d_0d7e]),
    ("one-way", &[0xd151_e1be, 0x3e95_2edb]),
    ("paddle", &[0x8af9_92db, 0x0117_360d]),
    ("playground", &[0x2c33_1aa2]),
    ("ride", &[0x6cbe_11f2, 0x8e68_a03e]),
    ("run-up", &[0x9e7c_efb8]),
    ("short-hop", &[0x018b_f302]),
    ("six-frame-jump", &[0xd68b_7714, 0x36e1_7ed0]),
    ("slow-frame", &[0xd352_f68c, 0x1c67_7a13]),
    ("steps-rounded-down", &[0xf836_369a, 0x07ba_be03]),
    ("sticky-ceiling", &[0xb2a4_8250, 0x1462_2716]),
    ("sticky-wall", &[0x9c08_5883, 0x005d_e5bb]),
    ("still-axis-unchecked", &[0xe351_176e, 0xce06_9d16]),
    ("thin-floor", &[0x66e1_9f3f, 0x8ef4_018c]),
    ("thin-wall", &[0x88e2_e174, 0xf756_7ff7]),
    ("top-speed", &[0xf4ca_6b9a]),
    ("velocity", &[0xb53b_398a, 0x4d9a_7dda]),
    ("wall-slide", &[0x24b8_4f12, 0xed39_2728]),
];

pub(super) fn upgraded(mut scene: Scene) -> Scene {
    let mut crc = Crc::new();
    crc.update(scene.about.as_bytes());
    let released = RELEASED.iter().find(|(_, wordings)| wordings.contains(&crc.sum()));
    if let Some(preset) = released.filter(|_| scene.caption.is_none()).and_then(|(name, _)| presets::find(name)) {
        preset.give_caption(&mut scene);
    }
    scene
}
