// Turns an image into the tensor that an argument takes: floats from 0 to 1, or integers to 255.

import { hostArray, lengthOf, type Tensor } from "../../runtime.js";
import { channelAxis, imageLayout } from "../pictures/image-layout.ts";
import type { Declared } from "../values/index.ts";
import { isComplex, isFloat, stored } from "../values/numbers.ts";

/** The axis of the rows; that of the columns follows it. */
const rowAxis = ({ shape }: Declared) => shape.length - (channelAxis(shape) === -1 ? 3 : 2);

/** Whether it is one image, after any leading axes of size 1 or `?`. */
export function isImageType({ shape, dtype }: Declared): boolean {
  const leading = shape.slice(0, channelAxis(shape) === null ? -2 : -3);
  return shape.length >= 2 && !isComplex(dtype) && leading.every((extent) => (extent ?? 1) === 1);
}

const greyAt = (pixels: Uint8ClampedArray, at: number) =>
  Math.round(0.299 * pixels[at] + 0.587 * pixels[at + 1] + 0.114 * pixels[at + 2]);

/** Whether what is not transparent is dark, on the whole. */
function isDark(pixels: Uint8ClampedArray): boolean {
  let lightness = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    lightness += (greyAt(pixels, at) - 127.5) * pixels[at + 3];
  }
  return lightness < 0;
}

/**
 * The image is stretched to the sizes that the type fixes, and gives it the others. With no channel
 * for alpha, it is laid on white or on black, whichever shows it. `asInk` makes the paper 0.
 */
export function imageTensor(bitmap: ImageBitmap, declared: Declared, asInk: boolean): Tensor {
  const own = { [rowAxis(declared)]: bitmap.height, [rowAxis(declared) + 1]: bitmap.width };
  const shape = declared.shape.map((extent, axis) => extent ?? own[axis] ?? 1);
  const { height, width, channels, index } = imageLayout(shape);
  const pen = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  const drawn = () => pen.getImageData(0, 0, width, height).data;
  const cover = (how: GlobalCompositeOperation, colour: string) => {
    Object.assign(pen, { globalCompositeOperation: how, fillStyle: colour });
    pen.fillRect(0, 0, width, height);
  };
  if (channels !== 4) cover("destination-over", isDark(drawn()) ? "white" : "black");
  if (asInk && !isDark(drawn())) cover("difference", "white");
  const pixels = drawn();

  const { dtype } = declared;
  const element = (level: number) =>
    stored(isFloat(dtype) ? level / 255 : dtype === "i1" ? Number(level > 127) : level, dtype);
  const elements = Array.from({ length: 256 }, (_, level) => element(level));
  const data = new (hostArray(dtype))(lengthOf(shape, dtype));
  for (let pixel = 0; pixel < height * width; pixel++) {
    for (let c = 0; c < channels; c++) {
      const level = channels === 1 ? greyAt(pixels, 4 * pixel) : pixels[4 * pixel + c];
      data[index(pixel, c)] = elements[level];
    }
  }
  return { shape, dtype, data };
}
