import { find } from "../shared/scripts/page.js";

find("#print", HTMLElement).onclick = () => print();
