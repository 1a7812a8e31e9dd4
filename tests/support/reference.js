// Holds replies to the OpenAPI description that the server itself gives.
import Ajv from "ajv";
import assert from "node:assert/strict";

export class Reference {
    #ajv = new Ajv({ strict: false, validateFormats: false });

    constructor(document) {
        this.document = document;
        this.#ajv.addSchema(document, "api");
    }

    /** The described path that a request's path matches. */
    find(path) {
        const pattern = (template) =>
            new RegExp(`^${template.replaceAll(".", "\\.").replace(/{\w+}/g, "[^/]+")}$`);
        return Object.keys(this.document.paths).find((template) =>
            pattern(template).test(path.split("?")[0]),
        );
    }

    check(method, path, { status, headers, json }) {
        const [template, verb] = [this.find(path), method.toLowerCase()];
        const operation = this.document.paths[template]?.[verb];
        if (status < 400 && ["head", "options"].includes(verb)) return;
        assert.ok(
            status >= 400 || operation?.responses[status],
            `${method} ${path}: ${status} is not described`,
        );
        const pointer =
            status >= 400
                ? ["components", "responses", "Error"]
                : ["paths", template, verb, "responses", status];
        const { content } = pointer.reduce((node, key) => node[key], this.document);
        const type = headers.get("Content-Type")?.split(";")[0];
        assert.ok(content ? type in content : !type, `${method} ${path}: ${type} is not described`);
        if (json === undefined) return;
        const steps = [...pointer, "content", type, "schema"].map((key) =>
            encodeURIComponent(`${key}`.replaceAll("/", "~1")),
        );
        const validate = this.#ajv.getSchema(`api#/${steps.join("/")}`);
        assert.ok(validate(json), `${method} ${path}: ${JSON.stringify(validate.errors)}`);
    }
}
