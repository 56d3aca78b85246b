export { TriggerEditorPage as default } from "@/components/triggers/editor-page";

export const metadata = { title: "Edit trigger" };
