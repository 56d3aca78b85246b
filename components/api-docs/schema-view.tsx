import type { ReactNode } from "react";
import { constraintsOf, shapeLabel, shapesOf, typeLabel } from "./describe";
import { Disclosure } from "./disclosure";
import type { Schema } from "./document";

/** Descriptions mark code with backticks. */
function Description({ text }: { text: string }): ReactNode {
  return (
    <p className="text-muted mt-0.5 text-xs">
      {text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </p>
  );
}

function Property({
  name,
  schema,
  required,
}: {
  name: string;
  schema: Schema;
  required: boolean;
}): ReactNode {
  const constraints = constraintsOf(schema).join(", ");
  return (
    <li className="py-1.5 wrap-anywhere">
      <p className="flex flex-wrap items-baseline gap-x-2 text-xs">
        <code className="font-semibold">{name}</code>
        <code className="text-accent">{typeLabel(schema)}</code>
        {required && <span className="text-warning">required</span>}
        {constraints && <span className="text-muted">{constraints}</span>}
      </p>
      {schema.description && <Description text={schema.description} />}
      <Shapes shapes={shapesOf(schema)} />
    </li>
  );
}

function Properties({ shape }: { shape: Schema }): ReactNode {
  return (
    <ul className="divide-y">
      {Object.entries(shape.properties ?? {}).map(([name, schema]) => (
        <Property key={name} name={name} schema={schema} required={shape.required?.includes(name) ?? false} />
      ))}
    </ul>
  );
}

function Shapes({ shapes }: { shapes: Schema[] }): ReactNode {
  return shapes.map((shape, index) => (
    <Disclosure
      key={index}
      summary={shapes.length > 1 ? shapeLabel(shape, index) : "Properties"}
      className="text-muted hover:text-fg w-fit py-1 text-xs"
    >
      <div className="ml-2 border-l pl-3">
        <Properties shape={shape} />
      </div>
    </Disclosure>
  ));
}

export function SchemaView({ title, schema }: { title: string; schema?: Schema }): ReactNode {
  if (!schema) return null;
  return (
    <div>
      <h3 className="text-muted border-b pb-1 text-xs font-medium">{title}</h3>
      {schema.properties ? (
        <Properties shape={schema} />
      ) : (
        <>
          <code className="text-accent block py-1.5 text-xs">{typeLabel(schema)}</code>
          <Shapes shapes={shapesOf(schema)} />
        </>
      )}
    </div>
  );
}
