import { find } from "../page.js";

find("#print", HTMLElement).onclick = () => print();
