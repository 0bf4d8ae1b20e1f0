// A control for each option, made from the server's own description of its API.
import { ask } from "./api.js";
import { byId, element } from "./dom.js";

const GROUPS = { options: "ExtractOptions", dynamic_options: "DynamicOptions" };
const ON_FOR_THE_TABS = ["markdown", "debug"];
const controls = [];

export async function buildOptions(onChange) {
  const { components } = await ask("openapi.json");
  for (const [group, model] of Object.entries(GROUPS)) {
    for (const [name, schema] of Object.entries(components.schemas[model].properties)) {
      addControl(group, name, { ...schema.anyOf?.[0], ...schema });
    }
  }
  byId("token-field").hidden = !components.securitySchemes;

  const changed = () => {
    const count = controls.filter(({ input, initial }) => input.closest("#options") && valueOf(input) !== initial).length;
    Object.assign(byId("changed"), { textContent: `${count} changed`, hidden: !count });
    onChange();
  };
  byId("options").addEventListener("change", changed);
  byId("reset-options").addEventListener("click", () => {
    controls.forEach(({ input, initial }) => setValue(input, initial));
    changed();
  });
}

/** The request's `options` and `dynamic_options`. An empty field leaves the default. */
export function chosenOptions() {
  const chosen = { options: {}, dynamic_options: {} };
  for (const { group, input } of controls) chosen[group][input.id] = valueOf(input);
  return chosen;
}

export function invalidOption() {
  const input = controls.find(({ input }) => !input.validity.valid)?.input;
  return input && `${input.labels[0].textContent}: ${input.validationMessage}`;
}

function addControl(group, name, schema) {
  const input = Object.assign(inputFor(schema), { id: name });
  const initial = ON_FOR_THE_TABS.includes(name) || (schema.default ?? schema.enum?.[0]);
  setValue(input, initial);
  controls.push({ group, input, initial });

  const label = element("label", { htmlFor: name, title: name }, schema.title);
  const hint = schema.description && element("p", { id: `${name}-hint`, className: "hint" }, schema.description);
  if (hint) input.setAttribute("aria-describedby", hint.id);
  if (schema.type === "boolean") {
    byId("switches").append(element("div", { className: "switch" }, input, label, hint));
  } else {
    const place = name === "content_selector" ? "selector-field" : "values";
    byId(place).append(element("div", { className: "field" }, label, input, hint));
  }
}

function inputFor(schema) {
  if (schema.enum) return element("select", {}, ...schema.enum.map((value) => new Option(value)));
  if (schema.type === "boolean") return element("input", { type: "checkbox" });
  if (schema.type === "string") return element("input", { spellcheck: false, autocapitalize: "off" });
  const step = schema.type === "integer" ? "1" : "any";
  return element("input", { type: "number", step, min: schema.minimum ?? 0, placeholder: schema.default });
}

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (!input.value.trim()) return undefined;
  return input.type === "number" ? input.valueAsNumber : input.value.trim();
}

function setValue(input, value) {
  input[input.type === "checkbox" ? "checked" : "value"] = value ?? "";
}
