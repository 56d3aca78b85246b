"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, type ButtonLook } from "./button";

export function CopyButton({
  text,
  label = "Copy",
  size = "sm",
  ...look
}: { text: string; label?: string } & ButtonLook): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      // Browsers withhold the clipboard from plain-HTTP addresses, which self-hosted servers often have.
      prompt("Copy this text:", text);
    }
  }

  return (
    <Button {...look} size={size} icon={copied ? Check : Copy} onClick={copy}>
      <span aria-live="polite" className={size === "icon" ? "sr-only" : undefined}>
        {copied ? "Copied" : label}
      </span>
    </Button>
  );
}
