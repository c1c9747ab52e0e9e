// Each module listens on the document, so its handlers outlive the parts of a page that are replaced.

import "./convert.js";
import "./editor.js";
import "./files.js";
import "./forms.js";
import "./library.js";
import "./reading.js";
import { announcePage } from "./dom.js";

announcePage();
