import { Mask } from "graze2d";
import { scenario } from "../scenario.js";

const canvas = new OffscreenCanvas(8, 8).getContext("2d");
canvas.fillRect(1, 1, 3, 4);
window.result = { scenario: scenario(), pixels: Mask.fromPixels(canvas.getImageData(0, 0, 8, 8)).count() };
