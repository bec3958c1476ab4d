import type { Limb, Pose } from './puppet.ts';

interface Outfit {
  coat: number;
  skin: number;
  hair: number;
  hat?: number;
  pack?: number;
}

const OUTFITS: Outfit[] = [
  { coat: 0xd9503c, skin: 0xf6c9a0, hair: 0x5a3520, pack: 0xa87844 },
  { coat: 0x3f80d0, skin: 0xb9805a, hair: 0x241a18, hat: 0xeccb70 },
  { coat: 0xf0b030, skin: 0x8a5a3c, hair: 0x1c1414 },
  { coat: 0x8a58c0, skin: 0xf8d4b4, hair: 0xe8e4e0, hat: 0x4a3a7c },
  { coat: 0x2fa58a, skin: 0xe8b488, hair: 0xd06a28, pack: 0xe8dcc0 },
];

const SIDES = [-1, 1];

function legs(stride: number, hip: number, color: number, boot: number): Limb[] {
  return SIDES.flatMap((side) => {
    const [x, y, z] = [
      side * 0.11,
      0.08 + Math.max(side * Math.cos(stride), 0) * 0.11,
      side * Math.sin(stride) * 0.24,
    ];
    return [
      { from: [x, hip, 0], to: [x, y, z], radius: 0.08, color, lift: -0.15 },
      { from: [x, y, z], to: [x, y, z + 0.09], radius: 0.09, color: boot },
    ];
  });
}

export const VILLAGERS: Pose[] = OUTFITS.map(({ coat, skin, hair, hat, pack }) => (stride) => {
  const bob = Math.cos(stride * 2) * 0.025;
  const head = 1.32 + bob;
  const limbs: Limb[] = [
    ...legs(stride, 0.55, 0x4a4658, 0x5a3a24),
    { from: [0, 0.66 + bob, 0], to: [0, 0.88 + bob, 0], radius: 0.22, color: coat, lift: 0.1 },
    { from: [0, head + 0.05, -0.05], radius: 0.27, color: hair, lift: 0.1 },
    { from: [0, head - 0.02, 0.04], radius: 0.24, color: skin, lift: 0.12 },
    { from: [0, head + 0.17, 0.06], radius: 0.21, squash: 0.5, color: hair, lift: 0.2 },
    ...SIDES.flatMap((side): Limb[] => {
      const hand = [side * 0.3, 0.62 + bob, -side * Math.sin(stride) * 0.22];
      return [
        { from: [side * 0.24, 0.96 + bob, 0], to: hand, radius: 0.07, color: coat, lift: 0.1 },
        { from: hand, radius: 0.075, color: skin, lift: 0.16 },
        {
          from: [side * 0.095, head + 0.03, 0.22],
          to: [side * 0.095, head - 0.01, 0.22],
          radius: 0.027,
          color: 0x201820,
          lift: 0.08,
        },
      ];
    }),
  ];
  if (pack)
    limbs.push({
      from: [0, 0.76 + bob, -0.25],
      to: [0, 0.9 + bob, -0.25],
      radius: 0.17,
      color: pack,
      lift: 0.1,
    });
  if (hat) {
    limbs.push(
      { from: [0, head + 0.21, 0], radius: 0.42, squash: 0.28, color: hat, lift: 0.5 },
      { from: [0, head + 0.31, 0], radius: 0.21, squash: 0.7, color: hat, lift: 0.5 },
    );
  }
  return limbs;
});

export const TOADSTOOLS: Pose[] = [0xe0402c, 0x8a50d8, 0x2f9ad8].map((cap) => (stride) => {
  const top = 1.28 + Math.cos(stride * 2) * 0.05;
  const sway = Math.sin(stride) * 0.05;
  const spots = Array.from({ length: 9 }, (_, spot): Limb => {
    const out = spot < 6 ? 0.47 : 0.22;
    const angle = spot < 6 ? spot * 1.047 : spot * 2.094 + 0.5;
    const from = [sway + Math.sin(angle) * out, top + (spot < 6 ? 0.08 : 0.27), Math.cos(angle) * out];
    return { from, radius: 0.085, squash: 0.75, color: 0xfff6e4, lift: 0.55 };
  });
  return [
    ...legs(stride, 0.35, 0xe4d2b0, 0x7a5234),
    { from: [0, 0.52, 0], to: [sway, top - 0.4, 0], radius: 0.3, color: 0xf8ead0, lift: 0.1 },
    { from: [sway, top, 0], radius: 0.64, squash: 0.6, color: cap, lift: 0.4 },
    ...spots,
    ...SIDES.flatMap((side): Limb[] => [
      {
        from: [side * 0.3, 0.66, 0],
        to: [side * 0.42, 0.48, -side * sway * 4],
        radius: 0.06,
        color: 0xf8ead0,
        lift: 0.1,
      },
      {
        from: [side * 0.11, top - 0.47, 0.27],
        to: [side * 0.11, top - 0.54, 0.27],
        radius: 0.04,
        color: 0x201820,
        lift: 0.05,
      },
    ]),
  ];
});
