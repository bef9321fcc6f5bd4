/**
 * Prints, as JSON, each feature in the given files that one of the oldest supported browsers lacks,
 * according to MDN's browser-compat data.
 *
 * Scripts have no types here. So a member is reported when every interface that has one of that name
 * lacks it, and `tsconfig.json` keeps the language's own library to ES2023.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: "16.4", safari_ios: "16.4", chrome: "117", firefox: "121" };

const atMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function lacking(feature) {
  const supports = (browser) =>
    [feature.__compat.support[browser] ?? []].flat().some(
      ({ version_added: added, version_removed: removed, prefix, alternative_name, flags }) =>
        added && atMost(added, OLDEST[browser]) && !(removed && atMost(removed, OLDEST[browser])) &&
        !(prefix || alternative_name || flags),
    );
  return Object.keys(OLDEST).filter((browser) => !supports(browser));
}

/** Every feature under these, by its own name. */
function byName(trees, depth, names = new Map()) {
  for (const [key, feature] of trees.flatMap(Object.entries)) {
    if (key === "__compat") continue;
    const name = key.replace(/_static$/, "");
    if (feature.__compat) names.set(name, [...(names.get(name) ?? []), feature]);
    if (depth > 1) byName([feature], depth - 1, names);
  }
  return names;
}

const interfaces = { ...data.api, ...data.javascript.builtins };
const members = byName(Object.values(interfaces), 1);
const common = byName(["Element", "HTMLElement", "Document", "Navigator"].map((name) => data.api[name]), 1);
/** A single word such as `path` is more likely a field of our own data than of some rare interface. */
const mayBeOurs = (name) => name === name.toLowerCase() && !common.has(name);
const cssTypes = byName([data.css.types], 3);
const attributes = byName([data.html.global_attributes, ...Object.values(data.html.elements)], 1);

function styleFeatures(text) {
  const found = [];
  const { properties, selectors, "at-rules": atRules } = data.css;
  css.walk(css.parse(text, { parseCustomProperty: true }), function (node, item) {
    // A declaration that repeats the property before it has that one to fall back on.
    if (node.type === "Declaration" && item?.prev?.data.property?.replace("-webkit-", "") === node.property) return css.walk.skip;
    const property = this.declaration?.property;
    if ((node.type === "Rule" || node.type === "Atrule") && this.rule) found.push(["nesting", selectors.nesting]);
    // What cannot be parsed, as a nested rule may not be, cannot be vouched for.
    if (node.type === "Raw" && node.value.trim()) found.push([`unreadable: ${node.value.trim()}`, selectors.nesting]);
    if (node.type === "Atrule") found.push([`@${node.name}`, atRules[node.name]]);
    if (node.type === "Feature") found.push([`(${node.name})`, atRules.media[node.name]]);
    if (node.type.startsWith("Pseudo")) found.push([`:${node.name}`, selectors[node.name]]);
    if (node.type === "Function") found.push([`${node.name}()`, properties[property]?.[node.name] ?? cssTypes.get(node.name)]);
    if (node.type === "Dimension") found.push([node.unit, data.css.types.length[node.unit]]);
    if (node.type === "Identifier" && property) {
      const alignment = node.name === "safe" && properties[property]?.flex_context?.safe_unsafe;
      found.push([`${property}: ${node.name}`, alignment || properties[property]?.[node.name]]);
    }
    if (node.type === "Operator" && node.value === "/" && property === "content") {
      found.push(["content: / alt", properties.content.alt_text]);
    }
    if (node.type === "Declaration" && this.atrule?.name !== "font-face") found.push([node.property, properties[node.property]]);
  });
  return found;
}

/** @param {Set<string>} own receives the names that the project itself gives to things */
function scriptFeatures(text, own) {
  const found = [];
  // ES2022 is the last edition whose syntax all of them read.
  full(parse(text, { ecmaVersion: 2022, sourceType: "module" }), (node) => {
    for (const name of [node.key?.name, node.id?.name]) if (name && node.type !== "Property") own.add(name);
    if (node.type === "Identifier" && /^[A-Z][a-z]/.test(node.name)) found.push([node.name, interfaces[node.name]]);
    if (node.type === "CallExpression" && node.callee.name) found.push([node.callee.name, data.api[node.callee.name] ?? data.api.Window[node.callee.name]]);
    if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) found.push(["lookbehind", { banned: true }]);
    if (node.type !== "MemberExpression" || node.computed) return;
    const [owner, name] = [interfaces[node.object.name], node.property.name];
    const exact = owner?.[`${name}_static`] ?? owner?.[name];
    found.push(exact ? [`${node.object.name}.${name}`, exact] : [name, mayBeOurs(name) ? [] : members.get(name)]);
  });
  return found;
}

function* markupFeatures(text) {
  for (const [, tag, rest] of text.replace(/\{\{.*?\}\}|\{%.*?%\}/gs, " ").matchAll(/<([a-z][\w-]*)([^>]*)>/g)) {
    const element = data.html.elements[tag];
    if (element) yield [`<${tag}>`, element];
    for (const name of element ? (rest.replace(/"[^"]*"|'[^']*'/g, "").match(/[a-z-]+/g) ?? []) : []) {
      yield [`[${name}]`, element[name] ?? data.html.global_attributes[name] ?? attributes.get(name)];
    }
  }
}

const own = new Set();
const readers = { css: styleFeatures, js: scriptFeatures, html: markupFeatures };
const used = process.argv.slice(2).flatMap((path) =>
  [...readers[path.split(".").at(-1)](readFileSync(path, "utf8"), own)].map((use) => [path, ...use]),
);
const faults = {};
for (const [path, name, candidates] of used) {
  const features = [candidates ?? []].flat().filter((feature) => feature.__compat || feature.banned);
  const lacks = features.map((feature) => (feature.banned ? ["older Safari"] : lacking(feature)));
  if (own.has(name) || !lacks.length || lacks.some((browsers) => !browsers.length)) continue;
  faults[name] = `${path.split(/[\\/]/).at(-1)}: not in ${lacks[0].join(", ")}`;
}
console.log(JSON.stringify(faults, null, 1));
