import {
  closestCenter,
  DndContext,
  type DragEndEvent,
  KeyboardSensor,
  PointerSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { arrayMove, SortableContext, sortableKeyboardCoordinates, useSortable } from "@dnd-kit/sortable";
import { useState } from "react";
import { render } from "./shared/page";
import { record } from "./shared/state";

function Card({ id }: { id: string }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = {
    padding: 12,
    margin: 4,
    border: "1px solid",
    transform: `translateY(${transform?.y ?? 0}px)`,
    transition,
  };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Board() {
  const [cards, setCards] = useState(["Design", "Build", "Test", "Ship"]);
  const sensors = useSensors(
    useSensor(PointerSensor),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
  function drop({ active, over }: DragEndEvent) {
    const order = arrayMove(cards, cards.indexOf(String(active.id)), cards.indexOf(String((over ?? active).id)));
    setCards(order);
    record(`The order is ${order.join(", ")}`, { order: order.join() });
  }
  return (
    <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={drop}>
      <SortableContext items={cards}>
        {cards.map((id) => (
          <Card key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  );
}

render("Board", <Board />);
