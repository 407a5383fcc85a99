// Which axes of a tensor are an image's rows, columns and channels.

export interface ImageLayout {
  /** How many of the last axes make one image. */
  axes: number;
  height: number;
  width: number;
  channels: number;
  /** The row-major index of a channel of a pixel, with pixels counted row by row. */
  index: (pixel: number, channel: number) => number;
}

const isChannels = (extent: number | null | undefined) => [1, 3, 4].includes(extent ?? 0);

/** The channel axis counted from the end (-1 or -3), or null for a plain grey `HxW`. */
export function channelAxis(shape: readonly (number | null)[]): -1 | -3 | null {
  if (shape.length < 3) return null;
  if (isChannels(shape.at(-1))) return -1;
  return isChannels(shape.at(-3)) ? -3 : null;
}

export function imageLayout(shape: readonly number[]): ImageLayout {
  if (channelAxis(shape) === -1) {
    const [height, width, channels] = shape.slice(-3);
    return { axes: 3, height, width, channels, index: (pixel, c) => pixel * channels + c };
  }
  const axes = channelAxis(shape) === null ? 2 : 3;
  const [height, width] = shape.slice(-2);
  const channels = axes === 2 ? 1 : shape[shape.length - 3];
  return { axes, height, width, channels, index: (pixel, c) => c * height * width + pixel };
}
