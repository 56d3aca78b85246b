import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import type { ContentOf } from "@/lib/schemas/dashboard";
import type { RobotView } from "@/lib/schemas/robot-view";
import { LIVE_CHANGES } from "@/lib/schemas/row-query";
import { CHANGES } from "@/lib/schemas/rows";
import { MEASURES } from "../words";
import { Checks, Choice, Line, named, Period, type SettingsProps } from "./controls";
import { FilterList } from "./filter-list";
import { RowChoice } from "./row-choice";

type Props<Content> = SettingsProps<Content> & { robot: RobotView };

const namesOf = ({ fields }: RobotView): string[] => fields.map(({ name }) => name);

/** A field with no type may hold numbers too, as JSON gives them. */
const numbersOf = ({ fields }: RobotView): [string, string][] =>
  named(fields.filter(({ type }) => !type || type === "number").map(({ name }) => name));

function Table({ content, robot, onChange }: Props<ContentOf<"table">>): ReactNode {
  const names = namesOf(robot);
  return (
    <>
      <Checks
        label="Columns"
        options={names}
        chosen={content.columns}
        onChange={(columns) => onChange({ columns })}
      />
      <Checks
        label="Statuses"
        options={LIVE_CHANGES}
        chosen={content.changes}
        onChange={(changes) => onChange({ changes })}
      />
      <FilterList content={content} names={names} onChange={onChange} />
      <Line>
        <Choice
          label="Sort by"
          none="Source order"
          value={content.sort}
          options={named(names)}
          onChange={(sort) => onChange({ sort: sort || undefined })}
        />
        {content.sort && (
          <Choice
            label="Order"
            value={content.order}
            options={[
              ["asc", "Ascending"],
              ["desc", "Descending"],
            ]}
            onChange={(order) => onChange({ order })}
          />
        )}
      </Line>
      <div className="flex flex-wrap gap-x-4">
        <Checkbox
          label="Show the Deleted tab"
          checked={content.showDeleted}
          onChange={({ target }) => onChange({ showDeleted: target.checked })}
        />
        <Checkbox
          label="Show old values in changed cells"
          checked={content.showOld}
          onChange={({ target }) => onChange({ showOld: target.checked })}
        />
      </div>
    </>
  );
}

function Counter({ content, robot, onChange }: Props<ContentOf<"counter">>): ReactNode {
  return (
    <>
      <Line>
        <Choice
          label="Show"
          value={content.measure}
          options={Object.entries(MEASURES)}
          onChange={(measure) => onChange({ measure, field: measure === "rows" ? undefined : content.field })}
        />
        {content.measure !== "rows" && (
          <Choice
            label="Number"
            value={content.field}
            options={numbersOf(robot)}
            onChange={(field) => onChange({ field })}
          />
        )}
      </Line>
      <Checks
        label="Statuses in the last run"
        options={CHANGES}
        chosen={content.changes}
        onChange={(changes) => onChange({ changes })}
      />
      <FilterList content={content} names={namesOf(robot)} onChange={onChange} />
    </>
  );
}

function NumberOfRows({
  content,
  robot,
  onChange,
}: Props<{ field: string; labelField: string; days: number }>): ReactNode {
  return (
    <Line>
      <Choice
        label="Number"
        value={content.field}
        options={numbersOf(robot)}
        onChange={(field) => onChange({ field })}
      />
      <Choice
        label="Name rows by"
        value={content.labelField}
        options={named(namesOf(robot))}
        onChange={(labelField) => onChange({ labelField })}
      />
      <Period content={content} onChange={onChange} />
    </Line>
  );
}

export function RobotSettings({
  content,
  robot,
  onChange,
}: {
  content: ContentOf<"table" | "counter" | "series" | "movers">;
  robot: RobotView;
  onChange(parts: object): void;
}): ReactNode {
  const shared = { robot, onChange };
  if (content.type === "table") return <Table content={content} {...shared} />;
  if (content.type === "counter") return <Counter content={content} {...shared} />;
  return (
    <>
      <NumberOfRows content={content} {...shared} />
      {content.type === "movers" ? (
        <Line>
          <Choice
            label="Rank by"
            value={content.by}
            options={[
              ["percent", "Percentage"],
              ["amount", "Amount"],
            ]}
            onChange={(by) => onChange({ by })}
          />
          <Choice
            label="Direction"
            value={content.direction}
            options={[
              ["both", "Rises and falls"],
              ["up", "Rises"],
              ["down", "Falls"],
            ]}
            onChange={(direction) => onChange({ direction })}
          />
        </Line>
      ) : robot.baselineRunId ? (
        <RowChoice content={content} runId={robot.baselineRunId} onChange={onChange} />
      ) : (
        <p className="text-muted">Run this robot first, to have rows to choose from.</p>
      )}
    </>
  );
}
