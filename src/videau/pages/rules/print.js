import { find } from "../shared/scripts/page.js";

find("#print").onclick = () => print();
