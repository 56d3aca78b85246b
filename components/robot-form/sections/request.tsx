"use client";

import type { ReactNode } from "react";
import { useEditor } from "../draft/context";
import { ChoiceControl, SwitchOption, TextOption } from "../options";
import { Columns, Fold, summaryOf } from "./fold";
import { SecretsHint } from "./secrets-hint";

const PARTS = ["method", "headers", "body", "cookies", "proxy", "encoding", "delimiter", "timeoutSeconds"];

export function RequestSection(): ReactNode {
  const { draft, change } = useEditor();
  const { method, headers, cookies, proxy, encoding, hasPermission } = draft;
  return (
    <Fold
      title="Request"
      summary={summaryOf(
        [
          method,
          headers && "headers",
          cookies && "cookies",
          proxy && "proxy",
          encoding,
          hasPermission && "with permission",
        ],
        "",
      )}
      paths={PARTS.map((part) => `source.${part}`)}
    >
      <Columns>
        <ChoiceControl
          path="source.method"
          label="Method"
          choices={{ GET: "GET", POST: "POST" }}
          value={method}
          onChange={(chosen) => change({ method: chosen })}
        />
        <TextOption
          name="timeoutSeconds"
          path="source.timeoutSeconds"
          label="Seconds to wait for a page"
          placeholder="30"
          rule="Enter a number from 1 to 300."
        />
      </Columns>
      {method === "POST" && (
        <TextOption name="body" path="source.body" code lines={4} label="Body" example='{"query": "desks"}' />
      )}
      <TextOption
        name="headers"
        path="source.headers"
        code
        lines={3}
        label="Headers"
        example="Authorization: Bearer {{secrets.TOKEN}}"
        hint="One on each line."
        rule="Write each header as Name: value, with no space in the name and only Latin characters."
      />
      <TextOption
        name="cookies"
        path="source.cookies"
        code
        lines={2}
        label="Cookies"
        example="currency=EUR; region=de"
        rule="Write each cookie as name=value, with no space in the name."
      />
      <Columns>
        <TextOption name="proxy" path="source.proxy" code label="Proxy" example="http://proxy.example:8080" />
        <TextOption
          name="encoding"
          path="source.encoding"
          code
          label="Text encoding"
          example="windows-1252"
          hint="Only if accents come out garbled."
        />
        {draft.type === "csv" && (
          <TextOption
            name="delimiter"
            path="source.delimiter"
            code
            label="Separator"
            hint="Left blank, it is worked out."
            rule="Enter one character other than a quotation mark, or \t for a tab."
          />
        )}
      </Columns>
      <SecretsHint />
      <SwitchOption
        name="hasPermission"
        label="The site's owner allows this robot"
        hint="It then reads pages that robots.txt rules out."
      />
    </Fold>
  );
}
