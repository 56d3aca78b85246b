import Link from "next/link";
import type { ReactNode } from "react";
import { CHANNEL_ICONS } from "@/components/triggers/words";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { CHANNEL_NAMES } from "@/lib/schemas/channel";
import type { DeliveryView } from "@/lib/schemas/delivery";
import { DeliveryBadge } from "./status";

const WIDE_ONLY = "max-md:hidden";

function DeliveryRow({ delivery, href }: { delivery: DeliveryView; href: string }): ReactNode {
  const { title, trigger, robot, channelType, lastAttempt, attemptCount, nextAttemptAt, createdAt } =
    delivery;
  const Icon = CHANNEL_ICONS[channelType];
  return (
    <tr>
      <td className="w-0">
        <DeliveryBadge delivery={delivery} />
      </td>
      <td className="wrap-anywhere">
        <Link href={href} scroll={false} prefetch={false} className="font-medium hover:underline">
          {title}
        </Link>
        <p className="text-muted flex items-center gap-1.5 text-xs">
          <Icon role="img" aria-label={CHANNEL_NAMES[channelType]} className="size-3 shrink-0" />
          {robot.name} · {trigger.name}
        </p>
      </td>
      <td className={`${WIDE_ONLY} max-w-64 truncate`}>
        {lastAttempt && (lastAttempt.status ?? lastAttempt.answer)}
      </td>
      <td className={`${WIDE_ONLY} tabular-nums`}>{attemptCount}</td>
      <td className={WIDE_ONLY}>{nextAttemptAt && <Time value={nextAttemptAt} />}</td>
      <td className="text-muted max-sm:hidden">
        <Time value={createdAt} />
      </td>
    </tr>
  );
}

export function DeliveryTable({
  deliveries,
  hrefOf,
}: {
  deliveries: DeliveryView[];
  hrefOf: (id: string) => string;
}): ReactNode {
  return (
    <Table label="Deliveries">
      <thead>
        <tr>
          <th>Status</th>
          <th>Message</th>
          <th className={WIDE_ONLY}>Last answer</th>
          <th className={WIDE_ONLY}>Attempts</th>
          <th className={WIDE_ONLY}>Next try</th>
          <th className="max-sm:hidden">Created</th>
        </tr>
      </thead>
      <tbody>
        {deliveries.map((delivery) => (
          <DeliveryRow key={delivery.id} delivery={delivery} href={hrefOf(delivery.id)} />
        ))}
      </tbody>
    </Table>
  );
}
