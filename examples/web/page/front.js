// An address such as /?backend=kage asks for the first scene, with those settings.

import { flagsInAddress } from "./dom.js";

if (flagsInAddress().length > 0) location.replace(`${document.body.dataset.scene}/${location.search}`);
